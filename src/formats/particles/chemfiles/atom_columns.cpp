#include "formats/particles/chemfiles/atom_columns.h"

#include <gemmi/elem.hpp>
#include <map>

#include "formats/particles/atom_names.h"
#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/frame_builder.h"

namespace raykiln {
namespace {

void drop_column(ParticleFrame& frame, std::string_view name) {
  std::erase_if(frame.columns, [&](const Column& column) { return column.name == name; });
}

// Empty if none is near. Light elements must be nearer, since a united atom of CH2 is only 0.02 heavier than nitrogen.
std::string_view element_of_mass(double mass) {
  constexpr int last_natural = 92;
  std::string_view nearest;
  double least = mass < 20 ? 0.012 : 0.06;
  for (int number = 1; number <= last_natural; number++)
    if (const double gap = std::abs(gemmi::Element(number).weight() - mass); gap < least)
      least = gap, nearest = element_symbol(number);
  return nearest;
}

// Adds the element of each label of the type column, unless none has one.
void add_elements_of_types(ParticleFrame& frame, const std::vector<std::string_view>& symbols) {
  if (std::ranges::all_of(symbols, &std::string_view::empty)) return;
  Column elements = *find_column(frame, "type");
  const std::vector<std::string> types = elements.labels;
  elements.name = "element";
  relabel(elements, [&](size_t i) { return symbols[i].empty() ? std::string_view(types[i]) : symbols[i]; });
  frame.columns.push_back(std::move(elements));
}

// In reduced units a bead's mass is 1, which is no hydrogen.
void add_lammps_elements(ParticleFrame& frame) {
  const Column &types = *find_column(frame, "type"), &masses = *find_column(frame, "mass");
  std::vector<double> mass_of_type(types.labels.size());
  for (size_t i = 0; i < types.indices.size(); i++) mass_of_type[types.indices[i]] = masses.numbers[i];
  const bool is_reduced =
      std::ranges::all_of(mass_of_type, [](double mass) { return mass < 6 && mass == std::round(mass); });
  std::vector<std::string_view> symbols;
  for (size_t i = 0; i < types.labels.size(); i++) {
    const std::string_view by_mass = is_reduced ? "" : element_of_mass(mass_of_type[i]);
    // Where the mass is that of no element, C1 names a bead of several atoms.
    const std::string_view name = mass_of_type[i] > 0 ? std::string_view(types.labels[i]) : letters_of(types.labels[i]);
    symbols.push_back(by_mass.empty() && !is_reduced ? symbol_spelt(name) : by_mass);
  }
  add_elements_of_types(frame, symbols);
}

// Names such as SID mislead. A mass counts where it is that of an element whose symbol the name begins with.
void correct_elements_by_mass(ParticleFrame& frame) {
  const Column *names = find_column(frame, "name"), *masses = find_column(frame, "mass");
  Column* elements = find_column(frame, "element");
  if (names == nullptr || masses == nullptr || elements == nullptr) return;
  std::map<std::tuple<uint32_t, uint32_t, float>, uint32_t> known;
  LabelSet labels;
  for (size_t i = 0; i < elements->indices.size(); i++) {
    const float mass = std::isnan(masses->numbers[i]) ? 0 : masses->numbers[i];
    const auto [entry, is_new] = known.try_emplace({names->indices[i], elements->indices[i], mass});
    if (is_new) {
      const std::string_view symbol = element_of_mass(mass);
      const bool agrees =
          !symbol.empty() && lower_case(names->labels[names->indices[i]]).starts_with(lower_case(symbol));
      entry->second = labels.index_of(agrees ? symbol : elements->labels[elements->indices[i]]);
    }
    elements->indices[i] = entry->second;
  }
  elements->labels = labels.labels();
}

// SYBYL's types begin with a symbol. Amber's, which mol2 files may have instead, are in lower case.
void add_mol2_elements(ParticleFrame& frame) {
  std::vector<std::string_view> symbols;
  bool are_symbols = true;
  for (const std::string& type : find_column(frame, "type")->labels) {
    symbols.push_back(symbol_spelt(type));
    are_symbols = are_symbols && (symbols.back() == type || type == "Du" || type == "LP");
  }
  are_symbols ? add_elements_of_types(frame, symbols) : add_elements_from_names(frame);
}

void number_types(Column& types) {
  if (!std::ranges::all_of(types.labels, [](const std::string& label) { return parse_integer(label).has_value(); }))
    return;
  std::vector<float> values;
  values.reserve(types.labels.size());
  for (const std::string& label : types.labels) values.push_back(float(*parse_integer(label)));
  Column numbers{types.name};
  for (const uint32_t index : types.indices) numbers.numbers.push_back(values[index]);
  types = std::move(numbers);
}

}  // namespace

void interpret_columns(ParticleFrame& frame, ChemfilesFormat format) {
  using enum ChemfilesFormat;
  const bool has_types = find_column(frame, "type") != nullptr;
  if (format == lammps_data && has_types)
    add_lammps_elements(frame);
  else if (format == mol2 && has_types)
    add_mol2_elements(frame);
  else if (format == sdf && has_types)
    add_elements_of_types(frame, elements_of_symbols(find_column(frame, "type")->labels));
  else
    add_elements_from_names(frame);

  if (format == psf) correct_elements_by_mass(frame);
  if (format == lammps_data) {
    drop_column(frame, "name");
    if (Column* molecules = find_column(frame, "resid")) molecules->name = "mol";
  }
  if (format != lammps_data && format != psf) drop_column(frame, "mass");
  if (format == gro || format == tinker) drop_column(frame, "charge");
  if (format == gro || format == sdf || format == tinker) drop_column(frame, "type");
  if (Column* types = find_column(frame, "type")) number_types(*types);
  std::vector<float>& ids = frame.columns.emplace_back(Column{"id"}).numbers;
  for (size_t i = 0; i < frame.positions.size(); i++) ids.push_back(float(i + 1));
}

}  // namespace raykiln
