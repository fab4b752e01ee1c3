#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/os/hardware.h"
#include "device/device_info.h"

namespace raykiln {

// Where the PCI bus has a GPU but OpenCL lists none: a sentence that names the package that would use it.
std::optional<std::string> missing_gpu_driver_advice(const std::vector<DeviceInfo>& devices,
                                                     const std::set<std::string>& pci_vendors = graphics_vendors());

}  // namespace raykiln
