#include "fuzz/telling_numbers.h"

#include <string_view>

namespace raykiln {

bool replace_a_number(std::string& text, std::mt19937& random) {
  constexpr std::string_view numbers[] = {"0",          "1",           "2",          "3",
                                          "-1",         "-2",          "0.5",        "65536",
                                          "2147483647", "-2147483648", "4294967295", "9223372036854775807",
                                          "1e30",       "-1e30",       "1e-40",      "3e38",
                                          "1e308",      "nan",         "inf"};
  const size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
  if (digit == std::string::npos) return false;
  const size_t first = text.find_last_not_of("0123456789.-", digit) + 1;
  text.replace(first, text.find_first_not_of("0123456789.e-", digit) - first, numbers[random() % std::size(numbers)]);
  return true;
}

}  // namespace raykiln
