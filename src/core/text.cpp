#include "core/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace raykiln {
namespace {

std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

// What is too large or too small for a double becomes infinite or zero. Readers call it for every field, so fast_float
// is inlined.
[[gnu::flatten]] bool read_double(std::string_view text, double& value) {
  text = without_plus(text);
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return error != std::errc::invalid_argument && end == text.data() + text.size();
}

// From the spellings of Fortran, Mathematica, word processors and half of Europe.
std::string spelt_as_in_c(std::string_view number) {
  // How older Microsoft libraries print what is not finite, as in -1.#IND00.
  if (number.find("1.#") <= 1) return "nan";
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  std::string text = replace_all(replace_all(std::string(number), minus_sign, "-"), "*^", "e");
  for (char& c : text) c = c == 'D' || c == 'd' ? 'e' : c == ',' ? '.' : c;
  return text;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); j++) {
      const size_t substitution = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substitution, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string_view>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); i++) text.append(i > 0 ? separator : "").append(parts[i]);
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  if (!read_double(trim(text), value) || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  text = without_plus(trim(text));
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> field_number(std::string_view field) {
  double value = 0;
  if (!read_double(field, value) && !read_double(spelt_as_in_c(field), value)) return std::nullopt;
  return value;
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& known) {
  if (known.empty()) return "there are none to choose from";
  const std::string lower = lower_case(word);
  const auto distance = [&](std::string_view other) { return edit_distance(lower, lower_case(other)); };
  const std::string_view nearest =
      *std::min_element(known.begin(), known.end(), [&](auto a, auto b) { return distance(a) < distance(b); });
  constexpr size_t longest_list = 36;
  if (distance(nearest) <= std::max<size_t>(2, word.size() / 2) || known.size() > longest_list)
    return concat("did you mean \"", nearest, "\"?");
  return concat("use one of: ", join(known, ", "));
}

std::string format_bytes(uint64_t bytes) {
  constexpr std::string_view units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto value = double(bytes);
  size_t unit = 0;
  for (; value >= 1024 && unit + 1 < std::size(units); unit++) value /= 1024;
  return concat(std::round(value * 10) / 10, ' ', units[unit]);
}

}  // namespace raykiln
