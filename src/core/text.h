// Small string helpers. None depends on the locale.
#pragma once

#include <cstdint>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string_view>& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// The whole text as one finite number or whole number; empty otherwise.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);
// A number as data files spell it: also 1.5D+00, 1,5, nan and inf, but without blanks around it.
std::optional<double> field_number(std::string_view field);

// "did you mean ...?" for the known word nearest to a mistyped one, or the list of them where none is near.
std::string suggest(std::string_view word, const std::vector<std::string_view>& known);

// As in "1.5 GiB".
std::string format_bytes(uint64_t bytes);

}  // namespace raykiln
