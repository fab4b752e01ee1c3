#include "support/device.h"

#include "core/os/process.h"
#include "render/kernel_options.h"
#include "support/lanes.h"

namespace raykiln::test {

Device& test_device() {
  const std::string request = environment_variable("RAYKILN_DEVICE");
  // Never destroyed: drivers may be unloaded before static destructors run.
  static Device& device = *new Device(request.empty() ? "auto" : request, [](const std::string&) {});
  return device;
}

std::vector<uint32_t> lane_widths() {
  const uint32_t own = choose_lanes(test_device().info(), 0);
  return own == 1 ? std::vector{own} : std::vector{1u, own};
}

}  // namespace raykiln::test
