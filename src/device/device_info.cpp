#include "device/device_info.h"

#include <tuple>

#include "core/error.h"

namespace raykiln {
namespace {

// A GPU with memory of its own beats an integrated one, whose many small compute units would flatter it.
auto rank(const DeviceInfo& device) {
  const bool gpu = device.kind == DeviceKind::gpu;
  return std::tuple(gpu, gpu && !device.shares_host_memory, device.kind == DeviceKind::cpu,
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

  if (wanted == "all" || wanted.find(',') != std::string::npos)
    throw usage_error("--device ", request, ": a render runs on one device; name one of \"raykiln devices\"");
  std::string choices;
  for (const DeviceInfo& device : devices)
    choices += concat("\n  ", device.index, ": ", device.name, " (", to_string(device.kind), ")");
  throw device_error("no OpenCL device matches \"", request, "\". Choose one of these with --device:", choices);
}

}  // namespace raykiln
