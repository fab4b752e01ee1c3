#include "formats/particles/readers/cif_symmetry.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/text.h"
#include "core/vector.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// gemmi adds up an operation's numbers in an int, unchecked.
void check_size(const std::string& text) {
  constexpr size_t longest = 200, most_digits = 4;
  const auto is_digit = [](char c, char) { return c >= '0' && c <= '9'; };
  if (text.size() > longest || std::search_n(text.begin(), text.end(), most_digits + 1, '0', is_digit) != text.end())
    throw std::invalid_argument("the symmetry operation " + quoted_word(text) + " is too long, or its numbers are");
}

// gemmi reads fractions only, so x+.5 becomes x+12/24.
std::string with_fractions(std::string_view operation) {
  constexpr std::string_view numerals = "0123456789.";
  std::string text;
  for (std::string_view rest = operation; !rest.empty();) {
    const std::string_view word = rest.substr(0, std::max<size_t>(rest.find_first_not_of(numerals), 1));
    rest.remove_prefix(word.size());
    if (word.find('.') == std::string_view::npos) {
      text += word;
      continue;
    }
    const double parts = parse_number(word).value_or(infinity) * gemmi::Op::DEN;
    if (!(parts < 1000 && std::abs(parts - std::round(parts)) < 0.1))
      throw std::invalid_argument("the symmetry operation " + quoted_word(operation) +
                                  " has a shift of no space group");
    text += concat(std::lround(parts), '/', int(gemmi::Op::DEN));
  }
  return text;
}

// Empty for a symbol that is not understood, since the group's name may still be.
std::vector<gemmi::Op> operations_of_hall(const std::string& symbol) {
  // A change of basis that scales the cell could make gemmi list any number of operations.
  const std::string basis = lower_case(symbol.substr(std::min(symbol.find('('), symbol.size())));
  for (size_t i = 0; i < basis.size(); i++)
    if (basis[i] == '*' || (basis[i] == '/' && (basis[i - 1] < '0' || basis[i - 1] > '9'))) return {};
  if (symbol.empty() || symbol.size() > 60) return {};
  try {
    check_size(symbol);
    return gemmi::symops_from_hall(symbol.c_str()).all_ops_sorted();
  } catch (const std::exception&) {
    return {};
  }
}

// Older programs write P2(1)/c for P21/c, Fm3m for Fm-3m, and S or Z for the first or second origin.
std::string in_todays_spelling(std::string name) {
  if (name.ends_with(" S") || name.ends_with(" Z")) name.replace(name.size() - 2, 2, name.back() == 'S' ? ":1" : ":2");
  std::erase_if(name, [](char c) { return c == '(' || c == ')' || c == ' ' || c == '_'; });
  if (name.size() >= 3 && name[2] == '3' && std::string_view("mnad").find(name[1]) != std::string_view::npos)
    name.insert(2, "-");
  return name;
}

const gemmi::SpaceGroup* group_numbered(const StatedSymmetry& stated) {
  const int64_t number = parse_integer(stated.number).value_or(0);
  if (number < 1 || number > 230) return nullptr;
  return gemmi::find_spacegroup_by_name(gemmi::get_spacegroup_by_number(int(number)).hm, stated.alpha, stated.gamma);
}

}  // namespace

std::vector<gemmi::Op> symmetry_operations(const StatedSymmetry& stated, const MessageSink& warn) {
  std::vector<gemmi::Op> operations;
  for (const std::string& listed : stated.operations) {
    const std::string text = with_fractions(listed);
    check_size(text);
    operations.push_back(gemmi::parse_triplet(text));
  }
  if (operations.empty()) operations = operations_of_hall(stated.hall_symbol);
  if (!operations.empty()) return operations;

  const std::string respelt = in_todays_spelling(stated.name);
  const gemmi::SpaceGroup* named = gemmi::find_spacegroup_by_name(stated.name, stated.alpha, stated.gamma);
  if (named == nullptr) named = gemmi::find_spacegroup_by_name(respelt, stated.alpha, stated.gamma);
  const gemmi::SpaceGroup* group = named != nullptr ? named : group_numbered(stated);
  if (group == nullptr) {
    for (const std::string& unknown : {stated.name, stated.hall_symbol, stated.number})
      if (!unknown.empty()) throw std::invalid_argument("the space group " + unknown + " is unknown");
    return {gemmi::Op::identity()};
  }
  // Monoclinic and orthorhombic groups have several choices of axes, and some others two origins.
  const bool has_open_axes = named == nullptr && group->number >= 3 && group->number <= 74;
  if (has_open_axes || (group->ext == '1' && (named == nullptr || !respelt.ends_with('1'))))
    warn("the space group has several settings and the file lists no operations, so " + group->xhm() + " is assumed");
  return group->operations().all_ops_sorted();
}

}  // namespace raykiln
