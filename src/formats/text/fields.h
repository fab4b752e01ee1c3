// Cutting a line into fields.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/text.h"

namespace raykiln {

using Fields = std::vector<std::string_view>;

// Control codes count as blanks, such as the one that ends the files of DOS programs, and the zeros that a crash
// leaves.
inline bool is_blank_byte(char c) { return static_cast<unsigned char>(c) <= ' '; }
inline bool is_blank_line(std::string_view line) { return std::ranges::all_of(line, is_blank_byte); }

inline std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && is_blank_byte(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank_byte(text.back())) text.remove_suffix(1);
  return text;
}

// A separator of ' ' stands for any run of blanks. Fields lose the blanks and the quotation marks around them.
void split_fields(std::string_view line, char separator, Fields& fields);
Fields fields_of(std::string_view line, char separator = ' ');

}  // namespace raykiln
