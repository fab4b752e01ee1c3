// The device that the tests run on.
#pragma once

#include "device/device.h"

namespace raykiln::test {

// The one that RAYKILN_DEVICE names, or else the one that the binary would choose.
Device& test_device();

}  // namespace raykiln::test
