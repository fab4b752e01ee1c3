#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

// Takes rows of 8-bit sRGB with three or four channels. All threads compress, and their number leaves no trace.
std::string encode_png(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels);

// Whether the file begins as encode_png's do. An editor that keeps the note of who wrote it does not keep that.
bool is_our_png(std::string_view file);

// Whether it is a PNG of this size, and has its end.
bool is_whole_png(std::string_view file, uint32_t width, uint32_t height);

}  // namespace raykiln
