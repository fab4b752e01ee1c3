#include "device/choice.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "device/ranking.h"

namespace raykiln {
namespace {

bool names_a_kind(const std::string& request) { return request == "auto" || request == "gpu" || request == "cpu"; }

bool matches(const DeviceInfo& device, const std::string& request) {
  if (names_a_kind(request)) return request == "auto" || request == to_string(device.kind);
  // Larger numbers are model names, as in "4090".
  constexpr int64_t index_limit = 100;
  if (const auto index = parse_integer(request); index && *index < index_limit) return *index == int64_t(device.index);
  return lower_case(device.name + "\n" + device.platform).find(request) != std::string::npos;
}

std::vector<DeviceInfo> usable_matches(std::vector<DeviceInfo> devices, const std::string& request) {
  std::erase_if(devices,
                [&](const DeviceInfo& device) { return !device.why_unusable.empty() || !matches(device, request); });
  return devices;
}

Error no_match(const std::vector<DeviceInfo>& devices, std::string_view request) {
  std::string list;
  for (const DeviceInfo& device : devices)
    list += concat("\n  ", device.index, ": ", device.name, " (", to_string(device.kind), ")",
                   device.why_unusable.empty() ? "" : ", unusable: ", device.why_unusable);
  if (usable_matches(devices, "auto").empty())
    return device_error("no ", devices.empty() ? "" : "usable ",
                        "OpenCL device was found. Install a driver: on Debian or Ubuntu, \"apt install "
                        "pocl-opencl-icd\" gives one for any CPU",
                        list);
  return device_error("no usable OpenCL device matches \"", request, "\". Choose one of these with --device:", list);
}

// Each name takes the best device that matches and is still free, so "gpu,gpu" takes two.
std::vector<DeviceInfo> listed_devices(const std::vector<DeviceInfo>& devices, std::string_view list) {
  std::vector<DeviceInfo> chosen;
  for (const std::string_view part : split(list, ',')) {
    const std::string name(trim(part));
    if (name.empty()) throw usage_error("--device ", list, ": a name in the list is empty");
    std::vector<DeviceInfo> free = best_driver_of_each(usable_matches(devices, name));
    if (free.empty()) throw no_match(devices, name);
    for (const DeviceInfo& taken : chosen)
      std::erase_if(free, [&](const DeviceInfo& device) { return device.index == taken.index; });
    if (!free.empty()) chosen.push_back(free[0]);
  }
  return chosen;
}

}  // namespace

DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, std::string_view request) {
  const std::vector<DeviceInfo> found = best_driver_of_each(usable_matches(devices, lower_case(trim(request))));
  if (found.empty()) throw no_match(devices, request);
  return found[0];
}

std::vector<DeviceInfo> choose_devices(const std::vector<DeviceInfo>& devices, std::string_view request,
                                       uint32_t turn) {
  const std::string wanted = lower_case(trim(request));
  const bool is_one_name =
      std::any_of(devices.begin(), devices.end(), [&](const auto& device) { return matches(device, wanted); });
  if (!is_one_name && wanted.find(',') != std::string::npos) return listed_devices(devices, wanted);

  std::vector<DeviceInfo> found = best_driver_of_each(usable_matches(devices, wanted == "all" ? "auto" : wanted));
  if (found.empty()) throw no_match(devices, request);
  if (wanted == "all") return found;
  const DeviceInfo best = found[0];
  if (best.kind != DeviceKind::gpu || !names_a_kind(wanted)) return {best};
  std::erase_if(found, [&](const DeviceInfo& device) {
    return device.kind != best.kind || device.platform != best.platform ||
           device.shares_host_memory != best.shares_host_memory;
  });
  return {found[turn % found.size()]};
}

std::vector<DeviceInfo> spare_devices(const std::vector<DeviceInfo>& devices, std::string_view request, uint32_t turn) {
  const std::string wanted = lower_case(trim(request));
  if (!names_a_kind(wanted)) return {};
  const size_t first_choice = choose_devices(devices, request, turn)[0].index;
  std::vector<DeviceInfo> spares = best_first(usable_matches(devices, wanted));
  std::erase_if(spares, [&](const DeviceInfo& device) { return device.index == first_choice || is_emulated(device); });
  return spares;
}

}  // namespace raykiln
