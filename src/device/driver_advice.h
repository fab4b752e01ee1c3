#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "device/device_info.h"

namespace raykiln {

// Where the PCI bus has a GPU but OpenCL lists none: a sentence that names the package that would use it.
std::optional<std::string> missing_gpu_driver_advice(const std::vector<DeviceInfo>& devices,
                                                     const std::filesystem::path& pci_folder = "/sys/bus/pci/devices");

}  // namespace raykiln
