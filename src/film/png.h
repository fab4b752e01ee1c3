#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace raykiln {

// Takes rows of 8-bit sRGB with three or four channels. All threads compress, and their number leaves no trace.
std::string encode_png(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels);

}  // namespace raykiln
