#include "formats/text_variants.h"

#include <algorithm>

#include "core/text.h"

namespace raykiln::test {
namespace {

std::string widened(const std::string& text, size_t unit_size, bool big_endian) {
  std::string wide;
  const auto append = [&](std::string unit) {
    unit.resize(unit_size);
    if (big_endian) std::ranges::reverse(unit);
    wide += unit;
  };
  append("\xFF\xFE");
  for (const char c : latin1(text)) append({c});
  return wide;
}

}  // namespace

Change replacing(const std::vector<std::pair<std::string, std::string>>& pairs) {
  return [pairs](std::string text) {
    for (const auto& [from, to] : pairs) text = replace_all(text, from, to);
    return text;
  };
}

Change between(const std::string& before, const std::string& after) {
  return [=](const std::string& text) { return before + text + after; };
}

std::string crlf(const std::string& text) { return replace_all(text, "\n", "\r\n"); }

std::string upper_case(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c;
  return text;
}

std::string utf16(const std::string& text, bool big_endian) { return widened(text, 2, big_endian); }
std::string utf32(const std::string& text, bool big_endian) { return widened(text, 4, big_endian); }

std::string latin1(const std::string& text) { return replacing({{"\xC3\x85", "\xC5"}, {"\xC3\xA5", "\xE5"}})(text); }

}  // namespace raykiln::test
