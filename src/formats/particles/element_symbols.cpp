#include "formats/particles/element_symbols.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.h"

namespace raykiln {
namespace {

const std::vector<std::string_view>& symbols() {
  static const auto all = split(
      "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr "
      "Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu "
      "Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr "
      "Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og",
      ' ');
  return all;
}

}  // namespace

std::string_view element_symbol(int atomic_number) {
  return atomic_number >= 1 && atomic_number <= std::ssize(symbols()) ? symbols()[atomic_number - 1] : "";
}

std::optional<int> atomic_number(std::string_view symbol) {
  std::string spelt = lower_case(symbol);
  if (spelt.empty() || spelt[0] < 'a') return std::nullopt;
  spelt[0] -= 'a' - 'A';
  const auto found = std::ranges::find(symbols(), spelt == "D" || spelt == "T" ? "H" : spelt);
  return found == symbols().end() ? std::nullopt : std::optional(int(found - symbols().begin()) + 1);
}

std::string_view element_of_label(std::string_view label) {
  if (const auto number = parse_number(label))
    return std::abs(*number) < 1000 && int(*number) == *number ? element_symbol(int(*number)) : "";
  const std::string lower = lower_case(label);
  const size_t letters = std::ranges::find_if(lower, [](char c) { return c < 'a' || c > 'z'; }) - lower.begin();
  if (letters <= 2)
    if (const auto number = atomic_number(label.substr(0, letters))) return element_symbol(*number);
  // Force fields add letters to the elements of organic matter, as in OW and OXT.
  const bool is_organic =
      letters >= 2 && letters <= 3 && std::string_view("hcnops").find(lower[0]) != std::string::npos;
  return is_organic ? element_symbol(*atomic_number(label.substr(0, 1))) : "";
}

}  // namespace raykiln
