// Which variant of the kernels a scene and a device get.
#pragma once

#include <string>

#include "device/device_info.h"
#include "pack/packed_world.h"

namespace raykiln {

// A benchmark build counts the lanes that do useful work, which makes it many times slower.
#ifdef RAYKILN_COUNT_LANES
constexpr bool counts_lanes = true;
#else
constexpr bool counts_lanes = false;
#endif

bool is_nvidia(const DeviceInfo& device);

// `requested`, or where that is 0, the width that suits the device.
uint32_t choose_lanes(const DeviceInfo& device, uint32_t requested);

std::string kernel_options(const DeviceInfo& device, uint32_t lanes, const Features& features);

// Further options that unroll a short list. Only GPUs get them: they gain a seventh, and compile in under a second.
std::string list_options(const DeviceInfo& device, const FrameRecord& frame, const Features& features);

}  // namespace raykiln
