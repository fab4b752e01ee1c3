#include "formats/particles/element_symbols.h"

#include <algorithm>
#include <cmath>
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

std::string_view symbol_spelt(std::string_view letters) { return element_symbol(atomic_number(letters).value_or(0)); }

std::string_view element_of_symbol(std::string_view field) {
  if (const auto number = parse_number(field))
    return std::abs(*number) < 1000 && int(*number) == *number ? element_symbol(int(*number)) : "";
  return symbol_spelt(field.substr(0, field.find_first_of("0123456789+-")));
}

}  // namespace raykiln
