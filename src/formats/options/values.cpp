#include "formats/options/values.h"

#include <charconv>

#include "formats/options/color_names.h"
#include "formats/options/colormap.h"

namespace raykiln {

double check_range(double value, Range range) {
  if (range.open ? value > range.lowest && value < range.highest : value >= range.lowest && value <= range.highest)
    return value;
  if (range.highest == largest_number && value <= range.lowest)
    throw BadValue(concat("must be ", range.open ? "more than " : "at least ", range.lowest, ", not ", value));
  throw BadValue(concat("must be ", range.open ? "strictly " : "", "between ", range.lowest, " and ", range.highest,
                        ", not ", value));
}

double number_from(std::string_view text, Range range) {
  const auto value = parse_number(text);
  if (!value) throw BadValue(concat("\"", text, "\" is not a finite number"));
  return check_range(*value, range);
}

uint32_t whole_number_from(std::string_view text, uint32_t lowest, uint32_t highest) {
  const auto value = parse_number(text);
  if (!value || *value != std::floor(*value) || *value < lowest || *value > highest)
    throw BadValue(concat("\"", text, "\" is not a whole number from ", lowest, " to ", highest));
  return uint32_t(*value);
}

std::vector<double> numbers_from(std::string_view text, size_t count) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != count) throw BadValue(concat("\"", text, "\" is not ", count, " numbers separated by commas"));
  std::vector<double> numbers(count);
  for (size_t i = 0; i < count; i++) numbers[i] = number_from(parts[i]);
  return numbers;
}

Vec3 vector_from(std::string_view text) {
  const std::vector<double> numbers = numbers_from(text, 3);
  return {numbers[0], numbers[1], numbers[2]};
}

Color color_from(std::string_view text) {
  if (const auto named = color_named(text); named || text.starts_with('#')) {
    uint32_t rgb = named.value_or(0);
    const char* end = text.data() + text.size();
    if (!named && (text.size() != 7 || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end))
      throw BadValue(concat("\"", text, "\" is not a colour of the form #rrggbb"));
    return linear_from_srgb(srgb_from_hex(rgb));
  }
  if (text.find(',') == std::string_view::npos && !parse_number(text)) {
    const std::string near = suggest(text, color_names());
    throw BadValue(concat("\"", text,
                          "\" is not a colour: give three numbers, one number or #rrggbb, or a name such as white",
                          near.ends_with('?') ? "; " + near : ""));
  }
  const Color color = text.find(',') == std::string_view::npos ? Color::all(number_from(text)) : vector_from(text);
  check_range(min_component(color), non_negative);
  return color;
}

bool switch_from(std::string_view text) {
  return choice_from<bool>(text, {{"on", true}, {"off", false}, {"true", true}, {"false", false}});
}

double seconds_from(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"", 1}};
  for (const auto& [unit, seconds] : units) {
    const auto number = text.ends_with(unit) ? parse_number(text.substr(0, text.size() - unit.size())) : std::nullopt;
    if (number && *number > 0) return *number * seconds;
  }
  throw BadValue(concat("\"", text, "\" is not a length of time, such as 90s, 5m or 8h"));
}

uint64_t bytes_from(std::string_view text) {
  constexpr std::string_view prefixes = "kmgt";
  std::string digits = lower_case(text);
  for (const std::string_view ending : {"ib", "b"})
    if (digits.ends_with(ending)) digits.erase(digits.size() - ending.size());
  const int power = digits.empty() ? 0 : int(prefixes.find(digits.back()) + 1);
  const std::optional<double> number = parse_number(digits.substr(0, digits.size() - (power > 0 ? 1 : 0)));
  const double bytes = std::ldexp(number.value_or(0), 10 * power);
  if (!(bytes >= 1 && bytes < 0x1p60)) throw BadValue(concat("\"", text, "\" is not a size, such as 512M or 2G"));
  return uint64_t(bytes);
}

}  // namespace raykiln
