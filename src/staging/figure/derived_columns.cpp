#include "staging/figure/derived_columns.h"

#include "formats/options/values.h"
#include "staging/molecules/groups.h"
#include "staging/particles/columns.h"
#include "staging/particles/selection.h"

namespace raykiln {
namespace {

Column molecule_column(Chemistry& chemistry) {
  Column column{"molecule"};
  for (const uint32_t molecule : chemistry.molecules().of_atoms) column.numbers.push_back(float(molecule + 1));
  return column;
}

Column structure_column(Chemistry& chemistry) {
  Column column{.name = "structure", .labels = {"coil", "helix", "sheet", "nucleic", "base"}};
  constexpr uint32_t nucleic = 3, base = 4;
  const Mask is_side = atoms_in(AtomGroup::sidechain, chemistry);
  for (const uint32_t residue : chemistry.residues().of_atoms) {
    const bool is_nucleic = chemistry.residues().list[residue].kind == Residue::nucleic;
    column.indices.push_back(!is_nucleic                           ? uint32_t(chemistry.structure()[residue])
                             : is_side[column.indices.size()] != 0 ? base
                                                                   : nucleic);
  }
  return column;
}

using Endings = std::array<std::string_view, 3>;

std::optional<std::array<const Column*, 3>> columns_ending_in(const ParticleFrame& frame, std::string_view stem,
                                                              const Endings& endings) {
  std::array<const Column*, 3> parts{};
  for (int axis = 0; axis < 3; axis++) {
    parts[axis] = find_column(frame, concat(stem, trim(endings[axis])));
    if (parts[axis] == nullptr || !parts[axis]->is_numeric()) return std::nullopt;
  }
  return parts;
}

// Programs differ in what they call the same vector.
std::vector<std::string_view> synonyms_of(std::string_view name) {
  const std::vector<std::string_view> groups[] = {
      {"velocity", "velocities", "velo", "vel", "v"}, {"force", "forces", "f"}, {"dipole", "mu"}, {"normal", "n"}};
  std::vector<std::string_view> names{name};
  for (const auto& group : groups)
    if (std::ranges::count(group, name) > 0) names.insert(names.end(), group.begin(), group.end());
  return names;
}

}  // namespace

void add_derived_column(std::string_view name, Atoms& atoms) {
  if (find_column(atoms.frame(), name) == nullptr)
    atoms.add_column((name == "molecule" ? molecule_column : structure_column)(atoms.chemistry()));
}

bool mentions_derived_column(const Selection& selection) {
  return std::ranges::any_of(derived_column_names, [&](std::string_view name) { return mentions(selection, name); });
}

std::array<const Column*, 3> vector_columns(const ParticleFrame& frame, const std::string& name) {
  if (const std::vector<std::string_view> parts = split(name, ','); parts.size() == 3)
    if (const auto found = columns_ending_in(frame, "", {parts[0], parts[1], parts[2]})) return *found;
  constexpr Endings spellings[] = {{"_x", "_y", "_z"}, {"x", "y", "z"},    {".x", ".y", ".z"}, {"[1]", "[2]", "[3]"},
                                   {"_0", "_1", "_2"}, {"_1", "_2", "_3"}, {":0", ":1", ":2"}};
  for (const std::string_view stem : synonyms_of(name))
    for (const Endings& endings : spellings)
      if (const auto found = columns_ending_in(frame, stem, endings)) return *found;
  throw BadValue(concat("there is no vector \"", name,
                        "\" for --arrows; name three of these columns: ", join(column_names(frame), ", ")));
}

std::string length_column_name(const std::string& vector) {
  return vector.find(',') == std::string::npos ? vector : "length";
}

void add_vector_length(const std::string& vector, Atoms& atoms) {
  const auto [x, y, z] = vector_columns(atoms.frame(), vector);
  Column lengths{length_column_name(vector), x->numbers};
  if (find_column(atoms.frame(), lengths.name) != nullptr) return;
  for (size_t i = 0; i < atoms.size(); i++)
    lengths.numbers[i] = float(length(Vec3{x->numbers[i], y->numbers[i], z->numbers[i]}));
  atoms.add_column(std::move(lengths));
}

}  // namespace raykiln
