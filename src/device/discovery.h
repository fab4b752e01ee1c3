// Finding the machine's OpenCL devices.
#pragma once

#include <vector>

#include "device/choice.h"
#include "device/device_info.h"
#include "device/opencl.h"

namespace raykiln {

struct DeviceList {
  std::vector<DeviceInfo> infos;
  std::vector<cl::Device> handles;           // in the same order
  std::vector<std::string> empty_platforms;  // broken, or without a usable device
};

// Asks the drivers once. CPU runtimes fix their thread count then, so call set_thread_count before.
const DeviceList& discover_devices();

}  // namespace raykiln
