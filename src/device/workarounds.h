// Compiler options that get round a driver's faults, for just the drivers and versions that have them.
#pragma once

#include <string>
#include <vector>

#include "device/device_info.h"

namespace raykiln {

// Empty, or it starts with a blank. `all` are the machine's devices.
std::string workaround_options(const DeviceInfo& device, const std::vector<DeviceInfo>& all);

}  // namespace raykiln
