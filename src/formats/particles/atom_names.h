// Which element an atom's name stands for. CA is calcium or an alpha carbon, and only the names around it tell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

struct AtomName {
  std::string_view name;
  std::string_view residue;  // empty where the format has none
  bool is_indented = false;  // starts in the second of PDB's four columns, as the names of one-letter elements should
};

// The symbol for each of a file's names. Empty for those of no element.
std::vector<std::string_view> elements_of_names(const std::vector<AtomName>& atoms);

// Likewise for a column that should hold symbols, where CA is calcium whatever stands beside it.
std::vector<std::string_view> elements_of_symbols(const std::vector<std::string>& fields);

// The first run of letters, as HB of 1HB2.
std::string_view letters_of(std::string_view name);

// Whether force fields give this name to a massless point beside an atom, as MW in four-site water.
bool is_virtual_site(std::string_view name);

}  // namespace raykiln
