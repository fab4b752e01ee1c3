#include "formats/particles/readers/cif_crystal.h"

#include <algorithm>
#include <cmath>
#include <gemmi/symmetry.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#include "formats/particles/readers/cif_blocks.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/crystal_cell.h"
#include "formats/particles/readers/fields.h"
#include "formats/particles/readers/frame_builder.h"
#include "formats/particles/readers/limits.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// Parses the text and hands it to `use`. gemmi's exceptions become input errors.
template <class Use>
auto with_blocks(const std::string& text, const std::string& path, const Use& use) {
  try {
    return use(parse_cif_blocks(text, path));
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

// gemmi adds up an operation's numbers in an int, unchecked.
gemmi::Op operation_from(const std::string& text) {
  constexpr size_t longest = 200, most_digits = 4;
  const auto is_digit = [](char c, char) { return c >= '0' && c <= '9'; };
  if (text.size() > longest || std::search_n(text.begin(), text.end(), most_digits + 1, '0', is_digit) != text.end())
    throw std::invalid_argument("the symmetry operation " + quoted_word(text) + " is too long, or its numbers are");
  return gemmi::parse_triplet(text);
}

// Those that the file lists, or else those of the space group that it names.
std::vector<gemmi::Op> operations_of(const CifBlock& block) {
  const auto& listed = values_of(block, {"_space_group_symop_operation_xyz", "_symmetry_equiv_pos_as_xyz"});
  std::vector<gemmi::Op> operations(listed.size());
  std::ranges::transform(listed, operations.begin(), operation_from);
  if (!operations.empty()) return operations;

  const std::string name(text_at(values_of(block, {"_space_group_name_h-m_alt", "_symmetry_space_group_name_h-m"}), 0));
  if (name.empty()) return {gemmi::Op::identity()};
  // The angles tell the two settings of a rhombohedral group apart.
  const auto* group =
      gemmi::find_spacegroup_by_name(name, cell_item(block, "angle_alpha"), cell_item(block, "angle_gamma"));
  if (group == nullptr) throw std::invalid_argument("the space group " + name + " is unknown");
  return group->operations().all_ops_sorted();
}

// A site on a mirror or an axis is its own image, and counts once.
std::vector<Vec3> images_of(Vec3 site, const std::vector<gemmi::Op>& operations) {
  constexpr double tolerance = 2e-3;
  std::vector<Vec3> images;
  for (const gemmi::Op& operation : operations) {
    const auto moved = operation.apply_to_xyz({site.x, site.y, site.z});
    Vec3 image;
    for (int axis = 0; axis < 3; axis++) image[axis] = moved[axis] - std::floor(moved[axis] + 1e-6);
    const auto coincides = [&](Vec3 other) {
      const Vec3 apart = abs(image - other);
      return max_component(min(apart, Vec3::all(1) - apart)) < tolerance;
    };
    if (std::ranges::none_of(images, coincides)) images.push_back(image);
  }
  return images;
}

ParticleFrame fill_cell(const CifBlock& block, const std::string& path, const MessageSink& warn) {
  const auto cell = cell_of(block);
  if (!cell) throw input_error(path, ": its fractional coordinates need a cell, and it has none");
  const auto &x = values_of(block, {"_atom_site_fract_x"}), &y = values_of(block, {"_atom_site_fract_y"}),
             &z = values_of(block, {"_atom_site_fract_z"});
  const auto& symbols = values_of(block, {"_atom_site_type_symbol", "_atom_site_label"});
  const auto &names = values_of(block, {"_atom_site_label"}), &occupancies = values_of(block, {"_atom_site_occupancy"});
  const auto operations = operations_of(block);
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
  std::vector<std::pair<size_t, Vec3>> atoms;
  for (size_t site = 0; site < x.size(); site++) {
    const Vec3 given{number_in(x[site], infinity), number_in(text_at(y, site), infinity),
                     number_in(text_at(z, site), infinity)};
    for (const Vec3 image : images_of(given, operations)) atoms.emplace_back(site, image);
  }
  builder.append(atoms.size(), [&](size_t row, FrameBuilder::Writer& writer) {
    const size_t site = atoms[row].first;
    for (int axis = 0; axis < 3; axis++) writer.set_number(axis, atoms[row].second[axis]);
    writer.set_label(3, text_at(symbols, site));
    writer.set_label(4, text_at(names, site));
    writer.set_number(5, number_in(text_at(occupancies, site), 1));
  });
  ParticleFrame frame = builder.finish(warn);
  frame.cell = cell;
  standardize_columns(frame);
  return frame;
}

}  // namespace

std::optional<UnitCell> read_cif_cell(const std::string& text, const std::string& path) {
  if (is_blank_line(text)) return std::nullopt;
  return with_blocks(text, path, [](const std::vector<CifBlock>& blocks) {
    return blocks.empty() ? std::nullopt : cell_of(blocks.back());
  });
}

ParticleFrame read_cif_crystal(const std::string& text, const std::string& path, const MessageSink& warn) {
  if (is_blank_line(text)) throw input_error(path, ": not a CIF file: it has no line that begins with data_");
  return with_blocks(text, path, [&](const std::vector<CifBlock>& blocks) {
    for (const CifBlock& block : blocks)
      if (!values_of(block, {"_atom_site_fract_x"}).empty()) return fill_cell(block, path, warn);
    throw input_error(path, ": the file has no atoms: neither a loop with _atom_site.Cartn_x nor _atom_site_fract_x");
  });
}

}  // namespace raykiln
