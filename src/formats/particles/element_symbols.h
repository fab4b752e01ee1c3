// The chemical elements by number and by symbol.
#pragma once

#include <optional>
#include <string_view>

namespace raykiln {

// As in "Na" for 11. Empty unless the number is from 1 to 118.
std::string_view element_symbol(int atomic_number);

// In any letter case. D and T are hydrogen.
std::optional<int> atomic_number(std::string_view symbol);

// The symbol for a symbol, an atomic number, or an atom's name such as C1, OW or Fe2+. Empty if it names no element.
std::string_view element_of_label(std::string_view label);

}  // namespace raykiln
