#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

// Takes rows of sRGB with one, three or four channels, of one or two big-endian bytes each. All threads compress, and
// their number leaves no trace.
std::string encode_png(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels);

// Whether the file begins as encode_png's do. An editor may keep the Software note, but not in the same place.
bool is_our_png(std::string_view file);

// Whether it is a PNG of this size, and has its end.
bool is_whole_png(std::string_view file, uint32_t width, uint32_t height);

}  // namespace raykiln
