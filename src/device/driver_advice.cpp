#include "device/driver_advice.h"

#include "core/text.h"

namespace raykiln {
namespace {

struct Vendor {
  std::string_view pci_id, name, package;
};

// Most capable first.
constexpr Vendor vendors[] = {{"0x10de", "an NVIDIA", "nvidia-opencl-icd (on Ubuntu, libnvidia-compute-VERSION)"},
                              {"0x1002", "an AMD", "mesa-opencl-icd or rocm-opencl-icd"},
                              {"0x8086", "an Intel", "intel-opencl-icd"}};

}  // namespace

std::optional<std::string> missing_gpu_driver_advice(const std::vector<DeviceInfo>& devices,
                                                     const std::set<std::string>& pci_vendors) {
  for (const DeviceInfo& device : devices)
    if (device.kind == DeviceKind::gpu && device.why_unusable.empty()) return std::nullopt;
  for (const DeviceInfo& device : devices)
    if (device.kind == DeviceKind::gpu)
      return concat("passing over ", device.name, " (", device.platform, "): ", device.why_unusable,
                    device.platform == "Clover" ? "; Mesa's newer driver takes RUSTICL_ENABLE=radeonsi" : "");
  for (const Vendor& vendor : vendors)
    if (pci_vendors.contains(std::string(vendor.pci_id)))
      return concat("this machine has ", vendor.name, " GPU but no OpenCL driver for it; install ", vendor.package,
                    " to use it");
  return std::nullopt;
}

}  // namespace raykiln
