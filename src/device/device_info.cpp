#include "device/device_info.h"

#include <algorithm>
#include <tuple>

#include "core/error.h"

namespace raykiln {
namespace {

// A GPU with memory of its own beats an integrated one, whose many small compute units would flatter it. Rusticl's
// CPU device claims more compute units than there are cores, and takes minutes to compile a kernel.
auto rank(const DeviceInfo& device) {
  const bool gpu = device.kind == DeviceKind::gpu;
  const bool cpu = device.kind == DeviceKind::cpu;
  return std::tuple(gpu, gpu && !device.shares_host_memory, cpu, cpu && device.platform != "rusticl",
                    uint64_t(device.compute_units) * (gpu ? device.clock_mhz : 1));
}

bool matches(const DeviceInfo& device, const std::string& request) {
  if (request == "auto") return true;
  if (request == "gpu" || request == "cpu") return request == to_string(device.kind);
  // Larger numbers are model names, as in "4090".
  constexpr int64_t index_limit = 100;
  if (const auto index = parse_integer(request); index && *index < index_limit) return *index == int64_t(device.index);
  return lower_case(device.name + "\n" + device.platform).find(request) != std::string::npos;
}

template <class Keep>
std::vector<DeviceInfo> best_first(std::vector<DeviceInfo> devices, Keep keep) {
  std::erase_if(devices, [&](const DeviceInfo& device) { return !keep(device); });
  std::stable_sort(devices.begin(), devices.end(), [](const auto& a, const auto& b) { return rank(a) > rank(b); });
  return devices;
}

// Several runtimes may offer the same cores, which would only take turns.
std::vector<DeviceInfo> all_but_second_cpu_runtimes(const std::vector<DeviceInfo>& devices) {
  const auto cpus = best_first(devices, [](const DeviceInfo& device) { return device.kind == DeviceKind::cpu; });
  return best_first(devices, [&](const DeviceInfo& device) {
    return device.kind != DeviceKind::cpu ||
           std::tie(device.platform, device.platform_version) == std::tie(cpus[0].platform, cpus[0].platform_version);
  });
}

// Each name takes the best device that matches and is still free, so "gpu,gpu" takes two.
std::vector<DeviceInfo> listed_devices(const std::vector<DeviceInfo>& devices, std::string_view list) {
  std::vector<DeviceInfo> chosen;
  for (const std::string_view name : split(list, ',')) {
    if (trim(name).empty()) throw usage_error("--device ", list, ": a name in the list is empty");
    choose_device(devices, name);
    const auto free = best_first(devices, [&](const DeviceInfo& device) {
      const auto is_it = [&](const DeviceInfo& taken) { return taken.index == device.index; };
      return matches(device, std::string(trim(name))) && std::none_of(chosen.begin(), chosen.end(), is_it);
    });
    if (!free.empty()) chosen.push_back(free[0]);
  }
  return chosen;
}

}  // namespace

std::string_view to_string(DeviceKind kind) {
  return kind == DeviceKind::gpu ? "gpu" : kind == DeviceKind::cpu ? "cpu" : "other";
}

const DeviceInfo& choose_device(const std::vector<DeviceInfo>& devices, std::string_view request) {
  if (devices.empty())
    throw device_error(
        "no OpenCL device was found. Install a driver: on Debian or Ubuntu, \"apt install pocl-opencl-icd\" gives one "
        "for any CPU");
  const std::string wanted = lower_case(trim(request));
  const DeviceInfo* best = nullptr;
  for (const DeviceInfo& device : devices)
    if (matches(device, wanted) && (best == nullptr || rank(device) > rank(*best))) best = &device;
  if (best != nullptr) return *best;

  std::string choices;
  for (const DeviceInfo& device : devices)
    choices += concat("\n  ", device.index, ": ", device.name, " (", to_string(device.kind), ")");
  throw device_error("no OpenCL device matches \"", request, "\". Choose one of these with --device:", choices);
}

std::vector<DeviceInfo> choose_devices(const std::vector<DeviceInfo>& devices, std::string_view request,
                                       uint32_t turn) {
  const std::string wanted = lower_case(trim(request));
  const bool is_one_name =
      std::any_of(devices.begin(), devices.end(), [&](const auto& device) { return matches(device, wanted); });
  if (wanted == "all" && !devices.empty()) return all_but_second_cpu_runtimes(devices);
  if (!is_one_name && wanted.find(',') != std::string::npos) return listed_devices(devices, wanted);

  const DeviceInfo& best = choose_device(devices, request);
  if (best.kind != DeviceKind::gpu || (wanted != "auto" && wanted != "gpu")) return {best};
  const auto peers = best_first(devices, [&](const DeviceInfo& device) {
    return device.kind == best.kind && device.platform == best.platform &&
           device.shares_host_memory == best.shares_host_memory;
  });
  return {peers[turn % peers.size()]};
}

}  // namespace raykiln
