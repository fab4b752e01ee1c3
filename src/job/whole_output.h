#pragma once

#include "job/outputs.h"

namespace raykiln {

// Whether the file holds a finished picture of this size, or this shard of one, and is not cut short.
bool is_whole(const Output& output, uint32_t width, uint32_t height, Shard shard);

}  // namespace raykiln
