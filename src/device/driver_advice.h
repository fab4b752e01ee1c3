#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/os/hardware.h"
#include "device/device_info.h"

namespace raykiln {

// Where the machine has a GPU but OpenCL lists none that is usable: a sentence on why, or on the package to install.
std::optional<std::string> missing_gpu_driver_advice(const std::vector<DeviceInfo>& devices,
                                                     const std::set<std::string>& pci_vendors = graphics_vendors());

}  // namespace raykiln
