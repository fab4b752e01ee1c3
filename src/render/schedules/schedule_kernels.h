// What the schedules share in building and launching their kernels.
#pragma once

#include "render/device_scene.h"

namespace raykiln {

// Compiles a file of kernels/schedule for a scene. `most_registers`, unless 0, trades spills for more work-items at a
// time where the compiler takes such a limit.
cl::Program build_schedule(Device& device, const DeviceScene& scene, uint32_t lanes, std::string_view file,
                           uint32_t most_registers);

// Enough work-items that loop to keep the whole device busy.
uint64_t resident_items(const DeviceInfo& device);

}  // namespace raykiln
