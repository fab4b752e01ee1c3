// The chemical elements by number and by symbol.
#pragma once

#include <optional>
#include <string_view>

namespace raykiln {

// As in "Na" for 11. Empty unless the number is from 1 to 118.
std::string_view element_symbol(int atomic_number);

// In any letter case. D and T are hydrogen.
std::optional<int> atomic_number(std::string_view symbol);

// As in "Na" for "NA". Empty if it is no symbol.
std::string_view symbol_spelt(std::string_view letters);

// For a field that holds symbols and not names: an atomic number, or a symbol that may have a charge, as Fe2+ has.
std::string_view element_of_symbol(std::string_view field);

}  // namespace raykiln
