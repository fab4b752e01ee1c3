#include "formats/options/comparison.h"

#include "formats/options/values.h"

namespace raykiln {

Comparison comparison_from(std::string_view text) {
  const auto fault = [&] {
    return BadValue(concat("\"", text, "\" is not a column, one of < <= > >= == != and a value, as in 'z<12'"));
  };
  constexpr std::string_view signs = "<>=!";
  const size_t start = text.find_first_of(signs), end = text.find_first_not_of(signs, start);
  if (end == std::string_view::npos || text.find_first_of(signs, end) != std::string_view::npos) throw fault();
  const std::string_view sign = text.substr(start, end - start);
  Comparison test{.column = lower_case(trim(text.substr(0, start))),
                  .less = sign == "<" || sign == "<=" || sign == "!=",
                  .equal = sign == "=" || sign == "==" || sign == "<=" || sign == ">=",
                  .greater = sign == ">" || sign == ">=" || sign == "!="};
  for (const std::string_view value : split(text.substr(end), ',')) {
    if (trim(value).empty()) throw fault();
    test.values.emplace_back(trim(value));
  }
  const bool is_known_sign = test.less || test.equal || test.greater;
  if (test.column.empty() || !is_known_sign || (test.is_ordering() && test.values.size() > 1)) throw fault();
  return test;
}

}  // namespace raykiln
