#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

constexpr uint32_t longest_webp_side = 16383;

// Takes rows of 8-bit sRGB with three or four channels. Colours lose about as much as in our JPEG files, and alpha
// nothing.
std::string encode_webp(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels);

bool is_whole_webp(std::string_view file, uint32_t width, uint32_t height);

}  // namespace raykiln
