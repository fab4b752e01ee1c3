// Which of two devices is the better, and when they are one piece of hardware under two drivers.
#pragma once

#include <vector>

#include "device/device_info.h"

namespace raykiln {

// Mesa's software GPU and Intel's software FPGA run on the CPU, and take minutes to compile a kernel.
bool is_emulated(const DeviceInfo& device);

// GPUs with memory of their own, integrated GPUs, CPUs, and then the rest; within each class, by arithmetic a second.
std::vector<DeviceInfo> best_first(std::vector<DeviceInfo> devices);

// Likewise, but hardware that several drivers offer appears once, since they would only take turns on it.
std::vector<DeviceInfo> best_driver_of_each(std::vector<DeviceInfo> devices);

}  // namespace raykiln
