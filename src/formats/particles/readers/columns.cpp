#include "formats/particles/readers/columns.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "core/text.h"
#include "formats/particles/atom_names.h"
#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/frame_builder.h"

namespace raykiln {
namespace {

Column* numbers_named(ParticleFrame& frame, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names)
    if (Column* column = find_column(frame, name); column != nullptr && column->is_numeric()) return column;
  return nullptr;
}

void standardize_element(ParticleFrame& frame) {
  const Column* element = find_column(frame, "element");
  if (element == nullptr) return;
  std::vector<AtomName> names;
  names.reserve(element->labels.size());
  for (const std::string& label : element->labels) names.push_back({label});
  assign_elements(frame, elements_of_names(names));
}

// As in #ff8000, #f80, 0xFF8000 or #ff8000ff.
std::optional<Vec3f> hex_color(std::string_view text) {
  text.remove_prefix(text.starts_with('#') ? 1 : text.starts_with("0x") ? 2 : 0);
  if (text.size() != 3 && text.size() != 6 && text.size() != 8) return std::nullopt;
  const size_t width = text.size() == 3 ? 1 : 2;
  Vec3f color;
  for (int channel = 0; channel < 3; channel++) {
    const char* first = text.data() + channel * width;
    unsigned value = 0;
    if (std::from_chars(first, first + width, value, 16).ptr != first + width) return std::nullopt;
    color[channel] = float(value) / (width == 1 ? 15.0F : 255.0F);
  }
  return color;
}

void expand_hex_colors(ParticleFrame& frame) {
  const Column* column = find_column(frame, "color");
  if (column == nullptr || column->is_numeric()) return;
  std::vector<Vec3f> colors;
  for (const std::string& label : column->labels) {
    const auto color = label.empty() ? Vec3f::all(std::numeric_limits<float>::quiet_NaN()) : hex_color(label);
    if (!color) return;
    colors.push_back(*color);
  }
  const auto place = frame.columns.begin() + (column - frame.columns.data());
  const std::vector<uint32_t> indices = std::move(place->indices);
  frame.columns.erase(place);
  for (int channel = 0; channel < 3; channel++) {
    std::vector<float>& values = frame.columns.emplace_back(Column{channel_names[channel]}).numbers;
    values.reserve(indices.size());
    for (const uint32_t index : indices) values.push_back(colors[index][channel]);
  }
}

void standardize_color(ParticleFrame& frame, double white) {
  const std::array channels{
      numbers_named(frame, {"red", "r", "diffuse_red", "color_r", "color_x", "colors_x", "rgb_x"}),
      numbers_named(frame, {"green", "g", "diffuse_green", "color_g", "color_y", "colors_y", "rgb_y"}),
      numbers_named(frame, {"blue", "b", "diffuse_blue", "color_b", "color_z", "colors_z", "rgb_z"})};
  if (std::ranges::count(channels, nullptr) > 0) return expand_hex_colors(frame);
  if (white == 0) {
    float most = 0;
    for (const Column* channel : channels)
      for (const float value : channel->numbers) most = std::max(most, value);
    white = most < 2 ? 1 : most < 256 ? 255 : 65535;
  }
  for (int i = 0; i < 3; i++) {
    *channels[i] = {channel_names[i], std::move(channels[i]->numbers)};
    for (float& value : channels[i]->numbers) value = std::clamp(value / float(white), 0.0F, 1.0F);
  }
}

// Comes after the colour, which has first claim on "r".
void standardize_radius(ParticleFrame& frame) {
  if (Column* radius = numbers_named(frame, {"radius", "radii", "rad", "pscale", "r"})) {
    radius->name = "radius";
  } else if (const Column* diameter = numbers_named(frame, {"diameter"}); diameter && !find_column(frame, "radius")) {
    Column halves{"radius", diameter->numbers};
    for (float& value : halves.numbers) value /= 2;
    frame.columns.push_back(std::move(halves));
  }
}

}  // namespace

void add_vector_lengths(ParticleFrame& frame) {
  for (size_t i = 0; i < frame.columns.size(); i++) {
    if (!frame.columns[i].name.ends_with("_x")) continue;
    const std::string name = frame.columns[i].name.substr(0, frame.columns[i].name.size() - 2);
    const Column *x = numbers_named(frame, {name + "_x"}), *y = numbers_named(frame, {name + "_y"}),
                 *z = numbers_named(frame, {name + "_z"});
    if (!x || !y || !z || name.empty() || find_column(frame, name)) continue;
    Column lengths{name, x->numbers};
    for (size_t row = 0; row < lengths.numbers.size(); row++)
      lengths.numbers[row] = float(length(Vec3{x->numbers[row], y->numbers[row], z->numbers[row]}));
    frame.columns.push_back(std::move(lengths));
  }
}

void add_elements_from_names(ParticleFrame& frame) {
  const Column *names = find_column(frame, "name"), *residues = find_column(frame, "resname");
  if (names == nullptr) return;
  Column elements{"element"};
  std::vector<AtomName> atoms;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> known;
  for (size_t i = 0; i < names->indices.size(); i++) {
    const uint32_t name = names->indices[i], residue = residues != nullptr ? residues->indices[i] : 0;
    const auto [entry, is_new] = known.try_emplace({name, residue}, uint32_t(atoms.size()));
    if (is_new)
      atoms.push_back({names->labels[name], residues != nullptr ? residues->labels[residue] : std::string_view()});
    elements.indices.push_back(entry->second);
  }
  const std::vector<std::string_view> symbols = elements_of_names(atoms);
  if (std::ranges::all_of(symbols, [](std::string_view symbol) { return symbol.empty(); })) return;
  elements.labels.resize(atoms.size());
  relabel(elements, [&](size_t i) { return symbols[i].empty() ? atoms[i].name : symbols[i]; });
  frame.columns.push_back(std::move(elements));
}

void relabel(Column& column, const std::function<std::string_view(size_t)>& replacement) {
  LabelSet replaced;
  std::vector<uint32_t> new_indices;
  new_indices.reserve(column.labels.size());
  for (size_t i = 0; i < column.labels.size(); i++) new_indices.push_back(replaced.index_of(replacement(i)));
  for (uint32_t& index : column.indices) index = new_indices[index];
  column.labels = replaced.labels();
}

void assign_elements(ParticleFrame& frame, const std::vector<std::string_view>& symbols) {
  Column& element = *find_column(frame, "element");
  const bool has_type = find_column(frame, "type") != nullptr;
  if (!symbols.empty() && std::ranges::all_of(symbols, [](std::string_view symbol) { return symbol.empty(); })) {
    element.name = has_type ? "species" : "type";
    return;
  }
  const auto is_plain = [](const std::string& label, std::string_view symbol) {
    return !symbol.empty() && symbol_spelt(label) == symbol;
  };
  std::optional<Column> type;
  if (!has_type && !std::ranges::equal(element.labels, symbols, is_plain))
    type = {"type", {}, element.indices, element.labels};
  relabel(element, [&](size_t i) { return symbols[i].empty() ? std::string_view(element.labels[i]) : symbols[i]; });
  if (type) frame.columns.push_back(std::move(*type));
}

void standardize_columns(ParticleFrame& frame, double white) {
  standardize_element(frame);
  standardize_color(frame, white);
  standardize_radius(frame);
  add_vector_lengths(frame);
}

}  // namespace raykiln
