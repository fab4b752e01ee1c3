#include "device/driver_advice.h"

#include <fstream>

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

std::string first_word(const std::filesystem::path& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

}  // namespace

std::optional<std::string> missing_gpu_driver_advice(const std::vector<DeviceInfo>& devices,
                                                     const std::filesystem::path& pci_folder) {
  for (const DeviceInfo& device : devices)
    if (device.kind == DeviceKind::gpu) return std::nullopt;
  constexpr std::string_view display_class = "0x03";
  std::error_code no_bus;
  for (const Vendor& vendor : vendors)
    for (const auto& card : std::filesystem::directory_iterator(pci_folder, no_bus))
      if (first_word(card.path() / "class").starts_with(display_class) &&
          first_word(card.path() / "vendor") == vendor.pci_id)
        return concat("this machine has ", vendor.name, " GPU but no OpenCL driver for it; install ", vendor.package,
                      " to use it");
  return std::nullopt;
}

}  // namespace raykiln
