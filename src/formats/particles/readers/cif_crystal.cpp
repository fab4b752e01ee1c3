#include "formats/particles/readers/cif_crystal.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "formats/particles/atom_names.h"
#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/cif_symmetry.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/crystal_cell.h"
#include "formats/particles/readers/frame_builder.h"
#include "formats/particles/readers/limits.h"
#include "formats/particles/readers/occupied_places.h"
#include "formats/text/fields.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// gemmi's exceptions become input errors.
template <class Work>
auto blaming(const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& failure) {
    const std::string what = printable_utf8(failure.what());
    throw input_error(what.starts_with(path) ? "" : path + ": ", what);
  }
}

// Of the first of these tags that the block has.
const std::vector<std::string>& values_of(const CifBlock& block, std::initializer_list<std::string> tags) {
  static const std::vector<std::string> none;
  for (const std::string& tag : tags)
    if (const auto found = block.find(tag); found != block.end()) return found->second;
  return none;
}

std::string_view text_at(const std::vector<std::string>& values, size_t row) {
  return row < values.size() ? values[row] : std::string_view();
}

// An uncertainty may follow, as in 5.431(2).
double number_in(std::string_view text, double otherwise) {
  return field_number(text.substr(0, text.find('('))).value_or(otherwise);
}

double cell_item(const CifBlock& block, const std::string& item) {
  return number_in(text_at(values_of(block, {"_cell_" + item}), 0), item.starts_with("angle") ? 90 : 0);
}

std::optional<UnitCell> cell_of(const CifBlock& block) {
  return crystal_cell(
      {cell_item(block, "length_a"), cell_item(block, "length_b"), cell_item(block, "length_c")},
      {cell_item(block, "angle_alpha"), cell_item(block, "angle_beta"), cell_item(block, "angle_gamma")});
}

StatedSymmetry symmetry_of(const CifBlock& block) {
  const auto item = [&](std::initializer_list<std::string> tags) {
    return std::string(without_blanks(text_at(values_of(block, tags), 0)));
  };
  return {.operations = values_of(block, {"_space_group_symop_operation_xyz", "_symmetry_equiv_pos_as_xyz"}),
          .hall_symbol = item({"_space_group_name_hall", "_symmetry_space_group_name_hall"}),
          .name = item({"_space_group_name_h-m_alt", "_symmetry_space_group_name_h-m"}),
          .number = item({"_space_group_it_number", "_symmetry_int_tables_number"}),
          .alpha = cell_item(block, "angle_alpha"),
          .gamma = cell_item(block, "angle_gamma")};
}

// Labels are free text, so the formula decides where it can: HO1 is hydrogen in C2 H6 O, and holmium in Ho2 O3.
std::vector<std::string_view> elements_of_labels(const std::vector<std::string>& labels, std::string_view formula) {
  std::set<std::string_view> present;
  for (const std::string_view term : fields_of(formula)) present.insert(symbol_spelt(letters_of(term)));
  present.erase("");
  std::vector<AtomName> names;
  names.reserve(labels.size());
  for (const std::string& label : labels) names.push_back({label});
  std::vector<std::string_view> symbols = elements_of_names(names);
  for (size_t i = 0; i < labels.size(); i++) {
    const std::string_view letters = letters_of(labels[i]);
    if (letters == "Wat") symbols[i] = "O";  // as mineralogists label water
    for (const size_t size : {2, 1})
      if (const std::string_view other = symbol_spelt(letters.substr(0, size));
          !present.contains(symbols[i]) && present.contains(other))
        symbols[i] = other;
  }
  return symbols;
}

Vec3 image_in_cell(Vec3 site, const gemmi::Op& operation) {
  const auto moved = operation.apply_to_xyz({site.x, site.y, site.z});
  Vec3 image;
  for (int axis = 0; axis < 3; axis++) image[axis] = moved[axis] - std::floor(moved[axis] + 1e-6);
  return image;
}

ParticleFrame fill_cell(const CifBlock& block, const std::string& path, const MessageSink& warn) {
  const auto cell = cell_of(block);
  if (!cell) throw input_error(path, ": its fractional coordinates need a cell, and it has none");
  const auto &x = values_of(block, {"_atom_site_fract_x"}), &y = values_of(block, {"_atom_site_fract_y"}),
             &z = values_of(block, {"_atom_site_fract_z"});
  const auto &names = values_of(block, {"_atom_site_label"}), &occupancies = values_of(block, {"_atom_site_occupancy"});
  const auto& stated = values_of(block, {"_atom_site_type_symbol"});
  const bool has_symbols = std::ranges::any_of(stated, [](const std::string& symbol) { return !symbol.empty(); });
  const auto& labels = has_symbols ? stated : names;
  std::vector<std::string_view> symbols =
      has_symbols ? elements_of_symbols(stated)
                  : elements_of_labels(names, text_at(values_of(block, {"_chemical_formula_sum"}), 0));
  symbols.resize(x.size());
  const auto operations =
      symmetry_operations(symmetry_of(block), [&](const std::string& message) { warn(path + ": " + message); });
  if (operations.size() > particle_limits::symmetry_operations ||
      x.size() * operations.size() > particle_limits::crystal_images)
    throw input_error(path, ": ", x.size(), " sites under ", operations.size(),
                      " symmetry operations are more than the limit of ", particle_limits::symmetry_operations,
                      " operations and ", particle_limits::crystal_images, " images");

  FrameBuilder builder(path,
                       {{FieldRole::x},
                        {FieldRole::y},
                        {FieldRole::z},
                        {FieldRole::label, "element"},
                        {FieldRole::label, "name"},
                        {FieldRole::number, "occupancy"}},
                       cell);
  // A site on a mirror or an axis is its own image, and some files list the images of a site as further sites.
  OccupiedPlaces places(*cell);
  LabelSet kinds;
  std::vector<std::pair<size_t, Vec3>> atoms;
  for (size_t site = 0; site < x.size(); site++) {
    const Vec3 given{number_in(x[site], infinity), number_in(text_at(y, site), infinity),
                     number_in(text_at(z, site), infinity)};
    const uint32_t kind = kinds.index_of(symbols[site].empty() ? text_at(labels, site) : symbols[site]);
    for (const gemmi::Op& operation : operations)
      if (const Vec3 image = image_in_cell(given, operation); !is_finite(image) || places.take(image, kind))
        atoms.emplace_back(site, image);
  }
  builder.append(atoms.size(), [&](size_t row, FrameBuilder::Writer& writer) {
    const size_t site = atoms[row].first;
    for (int axis = 0; axis < 3; axis++) writer.set_number(axis, atoms[row].second[axis]);
    writer.set_label(3, text_at(labels, site));
    writer.set_label(4, text_at(names, site));
    writer.set_number(5, number_in(text_at(occupancies, site), 1));
  });
  ParticleFrame frame = builder.finish(warn);
  frame.cell = cell;
  frame.is_in_angstroms = frame.is_crystal = true;
  // The frame has each label once, in the order of the sites that are left.
  LabelSet kept;
  std::vector<std::string_view> kept_symbols;
  for (const auto& [site, image] : atoms)
    if (kept.index_of(text_at(labels, site)) == kept_symbols.size()) kept_symbols.push_back(symbols[site]);
  assign_elements(frame, kept_symbols);
  return frame;
}

// The authors' names come first, as in the table of atoms.
void add_stretches(const CifBlock& block, const std::string& table, std::vector<StatedStretch>& stretches) {
  const auto column = [&](const std::string& end, const std::string& item) -> const auto& {
    return values_of(block, {table + end + "_auth_" + item, table + end + "_label_" + item});
  };
  const auto residue = [&](const std::string& end, size_t row) {
    return std::pair(parse_number(text_at(column(end, "seq_id"), row)).value_or(NAN),
                     std::string(text_at(values_of(block, {table + "pdbx_" + end + "_pdb_ins_code"}), row)));
  };
  for (size_t row = 0; row < column("beg", "asym_id").size(); row++) {
    const std::string_view type = text_at(values_of(block, {table + "conf_type_id"}), row);
    if (type.empty() || (type.starts_with("HELX") && !type.starts_with("HELX_LH_PP")) || type.starts_with("STRN"))
      stretches.push_back({type.starts_with("HELX") ? SecondaryStructure::helix : SecondaryStructure::sheet,
                           column("beg", "asym_id")[row], residue("beg", row), residue("end", row)});
  }
}

Transform map_to_fractions(const CifBlock& block) {
  Transform map;
  for (int row = 0; row < 3; row++) {
    const auto item = [&](const auto&... name) {
      return number_in(text_at(values_of(block, {concat("_atom_sites_fract_transf_", name...)}), 0), 0);
    };
    const auto factor = [&](int column) { return item("matrix[", row + 1, "][", column, ']'); };
    set_row(map, row, {factor(1), factor(2), factor(3), item("vector[", row + 1, ']')});
  }
  return map;
}

}  // namespace

CifEntry read_cif_entry(const std::string& text, const std::string& path) {
  if (is_blank_line(text)) return {};
  return blaming(path, [&] {
    const std::vector<CifBlock> blocks = parse_cif_blocks(text, path);
    CifEntry entry;
    if (blocks.empty()) return entry;
    const CifBlock& block = blocks.back();
    if (const std::optional<UnitCell> cell = cell_of(block)) entry.cell = placed_cell(*cell, map_to_fractions(block));
    entry.space_group = symmetry_of(block).name;
    add_stretches(block, "_struct_conf_", entry.stretches);
    add_stretches(block, "_struct_sheet_range_", entry.stretches);
    return entry;
  });
}

std::vector<CifBlock> find_cif_crystals(const std::string& text, const std::string& path) {
  if (is_blank_line(text)) throw input_error(path, ": not a CIF file: it has no line that begins with data_");
  std::vector<CifBlock> blocks = blaming(path, [&] { return parse_cif_blocks(text, path); });
  std::erase_if(blocks, [](const CifBlock& block) { return values_of(block, {"_atom_site_fract_x"}).empty(); });
  if (blocks.empty())
    throw input_error(path, ": the file has no atoms: neither a loop with _atom_site.Cartn_x nor _atom_site_fract_x");
  return blocks;
}

ParticleFrame read_cif_crystal(const CifBlock& block, const std::string& path, const MessageSink& warn) {
  return blaming(path, [&] { return fill_cell(block, path, warn); });
}

}  // namespace raykiln
