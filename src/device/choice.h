// Which devices a request such as --device's stands for.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "device/device_info.h"

namespace raykiln {

// The best usable device that `request` names: auto, gpu, cpu, an index, or part of a device's or platform's name.
DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, std::string_view request);

// Also takes "all", and a list with commas. Processes that share a machine pass different `turn`s, which then take
// different GPUs for "auto" and "gpu".
std::vector<DeviceInfo> choose_devices(const std::vector<DeviceInfo>& devices, std::string_view request,
                                       uint32_t turn = 0);

// What to try in turn if the choice for "auto", "gpu" or "cpu" does not work. A device that was named has no stand-in.
std::vector<DeviceInfo> spare_devices(const std::vector<DeviceInfo>& devices, std::string_view request,
                                      uint32_t turn = 0);

}  // namespace raykiln
