#include "device/version.h"

#include <charconv>

#include "core/text.h"

namespace raykiln {

std::optional<Version> first_version_in(std::string_view text) {
  for (const std::string_view word : split(text, ' ')) {
    Version version;
    const char* end = word.data() + word.size();
    const auto [dot, error] = std::from_chars(word.data(), end, version.first);
    if (error == std::errc() && dot != end && *dot == '.' &&
        std::from_chars(dot + 1, end, version.second).ec == std::errc())
      return version;
  }
  return std::nullopt;
}

}  // namespace raykiln
