// Values as they are written in a flag. Scene files share these rules and their wording.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "core/color.h"
#include "core/text.h"

namespace raykiln {

// Says what is wrong with a value. Whoever catches it knows where the value came from.
class BadValue : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Range {
  double lowest, highest;
  bool open = false;  // the ends themselves are excluded
};

// Squares and products of lengths have to stay finite in doubles, and colours in floats.
constexpr double largest_number = 1e30;
constexpr Range any_number{-largest_number, largest_number}, non_negative{0, largest_number}, zero_to_one{0, 1};
constexpr Range positive{0, largest_number, true}, field_of_view{0, 180, true};

double check_range(double value, Range range);

double number_from(std::string_view text, Range range = any_number);
uint32_t whole_number_from(std::string_view text, uint32_t lowest, uint32_t highest);
// Separated by commas.
std::vector<double> numbers_from(std::string_view text, size_t count);
Vec3 vector_from(std::string_view text);
// R,G,B or one number, both linear, or in sRGB #rrggbb or one of the names of CSS.
Color color_from(std::string_view text);
bool switch_from(std::string_view text);
// A number of seconds, or one that ends in ms, s, m or h.
double seconds_from(std::string_view text);
// A number of bytes, or one that ends in K, M, G or T, which are powers of 1024. A B or iB may follow.
uint64_t bytes_from(std::string_view text);

template <class Value>
Value choice_from(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
    names.push_back(name);
  }
  throw BadValue(concat("\"", text, "\" is not one of: ", join(names, ", ")));
}

}  // namespace raykiln
