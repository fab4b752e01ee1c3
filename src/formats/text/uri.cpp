#include "formats/text/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

#include "core/text.h"

namespace raykiln::gltf {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::optional<std::string> decode_base64(std::string_view text) {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 64; i++) values[uint8_t(base64_digits[i])] = i;

  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0, bit_count = 0;
  for (const char digit : text) {
    if (digit == '=' || digit == ' ' || digit == '\n' || digit == '\r') continue;
    if (values[uint8_t(digit)] < 0) return std::nullopt;
    bits = bits << 6 | values[uint8_t(digit)];
    bit_count += 6;
    if (bit_count >= 8) bytes.push_back(char(bits >> (bit_count -= 8)));
  }
  return bytes;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

std::optional<std::string> decode_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  std::string data = percent_decode(uri.substr(comma + 1));
  if (lower_case(uri.substr(0, comma)).ends_with(";base64")) return decode_base64(data);
  return data;
}

std::string encode_data_uri(std::string_view media_type, std::string_view bytes) {
  std::string uri = concat("data:", media_type, ";base64,");
  for (size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < group.size(); i++) bits |= uint32_t(uint8_t(group[i])) << (16 - 8 * i);
    for (size_t i = 0; i < 4; i++) uri += i <= group.size() ? base64_digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return uri;
}

std::string percent_decode(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); i++) {
    const char* digits = text.data() + i + 1;
    uint8_t byte = 0;
    const bool escaped =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    result.push_back(escaped ? char(byte) : text[i]);
    if (escaped) i += 2;
  }
  return result;
}

}  // namespace raykiln::gltf
