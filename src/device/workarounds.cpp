#include "device/workarounds.h"

#include <algorithm>

#include "core/text.h"
#include "device/version.h"

namespace raykiln {

std::string workaround_options(const DeviceInfo& device, const std::vector<DeviceInfo>& all) {
  // Oclgrind cannot run the intrinsics that its own optimiser and inliner make, such as llvm.bitreverse.
  if (device.platform == "Oclgrind") return " -cl-opt-disable -DINLINE=static";

  // Older PoCLs count a kernel's users by its hash, and abort when two devices run it at once. So each further device
  // gets a program of its own.
  if (device.platform != "Portable Computing Language" || first_version_in(device.driver_version) >= Version{7, 0})
    return "";
  const auto earlier = std::count_if(all.begin(), all.end(), [&](const DeviceInfo& other) {
    return other.platform_index == device.platform_index && other.index < device.index;
  });
  return earlier > 0 ? concat(" -DDEVICE_INDEX=", earlier) : "";
}

}  // namespace raykiln
