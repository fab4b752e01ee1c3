// The device that the tests run on.
#pragma once

#include "device/device.h"

namespace raykiln::test {

// The one that RAYKILN_DEVICE names, or else the one that the binary would choose.
Device& test_device();

// One lane, and on a CPU its own width as well.
std::vector<uint32_t> lane_widths();

}  // namespace raykiln::test
