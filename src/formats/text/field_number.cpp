#include "formats/text/field_number.h"

#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

#include "core/text.h"

namespace raykiln {
namespace {

// Nearly all numbers are a sign and a few digits around a point, which one division converts.
bool read_plain_decimal(std::string_view field, double& value) {
  static constexpr double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
  const bool negative = field.starts_with('-');
  const char *at = field.data() + (negative ? 1 : 0), *end = field.data() + field.size();
  if (end - at >= std::ssize(powers)) return false;
  int64_t digits = 0;
  const auto read_digits = [&] {
    const char* first = at;
    for (; at < end && unsigned(*at - '0') < 10; at++) digits = digits * 10 + (*at - '0');
    return at - first;
  };
  const auto whole = read_digits();
  if (at < end && (*at == '.' || *at == ',')) at++;
  const auto decimals = read_digits();
  value = double(negative ? -digits : digits) / powers[decimals];
  return at == end && whole + decimals > 0;
}

std::optional<double> read_c_number(std::string_view field) {
  double value = 0;
  const auto [end, failure] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (failure == std::errc::invalid_argument || end != field.data() + field.size()) return std::nullopt;
  if (failure == std::errc()) return value;
  return field.find('-', 1) != std::string_view::npos ? 0 : std::numeric_limits<double>::infinity();
}

std::optional<double> read_rare_spelling(std::string_view field) {
  // How older Microsoft libraries print what is not finite, as in -1.#IND00.
  if (field.find("1.#") <= 1) return std::numeric_limits<double>::quiet_NaN();
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  std::string text = replace_all(replace_all(std::string(field), minus_sign, "-"), "*^", "e");
  for (char& c : text) c = c == 'D' || c == 'd' ? 'e' : c == ',' ? '.' : c;
  return read_c_number(text);
}

}  // namespace

std::optional<double> field_number(std::string_view field) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  if (double value = 0; read_plain_decimal(field, value)) return value;
  if (field.empty()) return std::nullopt;
  const auto value = read_c_number(field);
  return value ? value : read_rare_spelling(field);
}

}  // namespace raykiln
