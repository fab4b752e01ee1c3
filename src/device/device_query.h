// Asking a driver about one of its devices.
#pragma once

#include "device/device_info.h"
#include "device/opencl.h"

namespace raykiln {

// Everything but the indices.
DeviceInfo query_device(const cl::Platform& platform, const cl::Device& device);

std::string platform_name(const cl::Platform& platform);

}  // namespace raykiln
