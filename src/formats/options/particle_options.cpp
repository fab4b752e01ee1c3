#include "formats/options/particle_options.h"

#include "formats/options/colormap.h"
#include "formats/options/selection_text.h"
#include "formats/particles/element_symbols.h"

namespace raykiln {
namespace {

using Text = std::string_view;

template <class Value, class Parse>
void set_per_type(PerType<Value>& values, Text text, const Parse& parse) {
  const size_t sign = text.rfind('=');
  const Text type = sign == Text::npos ? "*" : trim(text.substr(0, sign));
  if (type.empty()) throw BadValue(concat("\"", text, "\" has no type before its ="));
  const Value value = parse(trim(text.substr(sign + 1)));
  if (type == "*")
    values.all = value;
  else
    values.types.emplace_back(type, value);
}

void set_radius(Settings& settings, Text text) {
  set_per_type(settings.particles.radius, text, [](Text radius) { return number_from(radius, positive); });
}

void set_color(Settings& settings, Text text) {
  set_per_type(settings.particles.color, text, [](Text color_text) {
    const Color color = color_from(color_text);
    if (max_component(color) > 1) throw BadValue("keep each channel within 0 to 1, or write sRGB as #rrggbb");
    return color;
  });
}

void set_color_range(Settings& settings, Text text) {
  const std::vector<double> ends = numbers_from(text, 2);
  if (ends[0] >= ends[1]) throw BadValue("MIN must be less than MAX; a colour map's name with _r reverses it");
  settings.particles.color_range = {ends[0], ends[1]};
}

void set_colormap(Settings& settings, Text text) {
  const Colormap checked(text);
  settings.particles.colormap = text;
}

constexpr std::array<Text, 8> style_names{"spheres", "space-filling", "ball-and-stick", "sticks",
                                          "cartoon", "surface",       "polyhedra",      "arrows"};

std::optional<Style> style_named(Text name) {
  const auto* found = std::ranges::find(style_names, trim(name));
  return found == style_names.end() ? std::nullopt : std::optional(Style(found - style_names.begin()));
}

Style style_from(Text name) {
  if (const auto style = style_named(name)) return *style;
  throw BadValue(concat('"', name, "\" is not one of: ", join({style_names.begin(), style_names.end()}, ", ")));
}

// A scene's {"cartoon": "protein"} comes as cartoon=protein.
void add_style(Settings& settings, Text text) {
  const size_t end = text.find_first_of(":=");
  settings.particles.styles.push_back(
      {style_from(text.substr(0, end)),
       end == Text::npos ? std::nullopt : std::optional(selection_from(text.substr(end + 1)))});
}

void set_opacity(Settings& settings, Text text) {
  PerType<double>& opacity = settings.particles.opacity;
  set_per_type(opacity, text, [](Text value) { return number_from(value, zero_to_one); });
  if (!opacity.types.empty()) style_from(opacity.types.back().first);
}

void set_color_column(Settings& settings, Text text) {
  const size_t sign = text.find('=');
  const auto style = sign == Text::npos ? std::nullopt : style_named(text.substr(0, sign));
  settings.particles.colored_style = style;
  settings.particles.color_by = lower_case(trim(style ? text.substr(sign + 1) : text));
}

void add_elements(Settings& settings, Text text) {
  for (const Text entry : split(text, ',')) {
    const std::vector<Text> sides = split(entry, '=');
    const Text symbol = sides.size() == 2 ? symbol_spelt(trim(sides[1])) : "";
    if (symbol.empty()) throw BadValue(concat('"', entry, "\" is not a type and the symbol of an element, as in 1=Fe"));
    settings.particles.naming.elements[std::string(trim(sides[0]))] = symbol;
  }
}

void set_replicas(Settings& settings, Text text) {
  const std::string list = replace_all(std::string(text), "x", ",");
  const std::vector<Text> counts = split(list, ',');
  if (counts.size() != 1 && counts.size() != 3)
    throw BadValue(concat('"', text, "\" is not three counts, as in 2,2,1"));
  Vector3<int32_t>& replicas = settings.particles.replicate.emplace();
  for (int axis = 0; axis < 3; axis++)
    replicas[axis] = int32_t(whole_number_from(counts[axis % counts.size()], 1, 10'000));
}

void set_wrapping(Settings& settings, Text text) {
  using enum Wrapping;
  settings.particles.wrap = choice_from<Wrapping>(text, {{"off", off}, {"atoms", atoms}, {"molecules", molecules}});
}

constexpr Text group = "Particles and grids", figures = "Molecules and crystals";

// clang-format off
const SettingDefinition particle_table[] = {
    {"radius", "[TYPE=]R", group, "The radius of all particles, or of a type or element; repeatable", set_radius, true},
    {"radius-scale", "S", group, "Multiplies every radius",
     [](Settings& s, Text t) { s.particles.radius_scale = number_from(t, positive); }},
    {"color", "[TYPE=]COLOR", group, "The colour of all particles or a grid, or of a type, element or sign; repeatable",
     set_color, true},
    {"color-by", "[STYLE=]COLUMN", group, "Colours by a column, by x, y or z, by molecule or by structure",
     set_color_column},
    {"color-range", "MIN,MAX", group, "The values at the ends of the colour map (default: fitted to them)",
     set_color_range},
    {"colormap", "NAME", group, "viridis (default), plasma, inferno, magma, cividis, turbo, coolwarm, gray; _r reverses",
     set_colormap},
    {"select", "'z<12'", group, "Keeps the particles, or the part of a grid, that pass; as in 'not water'; repeatable",
     [](Settings& s, Text t) { s.particles.select.push_back(selection_from(t)); }, true},
    {"box", "", group, "Outlines the simulation cell, or a grid",
     [](Settings& s, Text t) { s.particles.box = switch_from(t); }},

    {"topology", "FILE", "Files", "The names and bonds of a trajectory's atoms",
     [](Settings& s, Text t) { s.particles.naming.topology = t; }},
    {"element", "TYPE=SYMBOL", "Files", "The element of a type of atoms, as in 1=Fe; repeatable", add_elements, true},

    {"style", "NAME[:SELECTION]", figures,
     "spheres, space-filling, ball-and-stick, sticks, cartoon, surface, polyhedra or arrows; repeatable", add_style, true},
    {"opacity", "[STYLE=]A", figures, "Below 1, what is behind shows through; repeatable", set_opacity, true},
    {"bond-length", "D", figures, "Bonds all atoms that are nearer than this, in place of other bonds",
     [](Settings& s, Text t) { s.particles.bond_length = number_from(t, positive); }},
    {"bond-radius", "R", figures, "That of the sticks between balls",
     [](Settings& s, Text t) { s.particles.bond_radius = number_from(t, positive); }},
    {"arrows", "VECTOR", figures, "Draws a vector such as force or v, or three columns, as arrows",
     [](Settings& s, Text t) { s.particles.arrows = lower_case(trim(t)); }},
    {"arrow-scale", "S", figures, "The length of an arrow for a vector of length 1 (default: fitted)",
     [](Settings& s, Text t) { s.particles.arrow_scale = number_from(t, positive); }},
    {"replicate", "A,B,C", figures, "Repeats the cell so many times along its edges", set_replicas},
    {"fill-cell", "on|off", figures, "Atoms on all faces of the cell, and whole molecules (default: for a bare crystal)",
     [](Settings& s, Text t) { s.particles.fill_cell = switch_from(t); }},
    {"wrap", "atoms|molecules|off", figures, "Puts these into the cell; off leaves even cut molecules as they are",
     set_wrapping},
    {"unwrap", "", figures, "Follows atoms out of the cell, from frame 0 on",
     [](Settings& s, Text t) { s.particles.unwrap = switch_from(t); }},
    {"center", "SELECTION", figures, "Keeps these atoms in the middle of the cell, and wraps the molecules round them",
     [](Settings& s, Text t) { s.particles.center = selection_from(t); }},
};
// clang-format on

template <class Value>
void override_with(std::optional<Value>& value, const std::optional<Value>& change) {
  if (change) value = change;
}

template <class Value>
void override_with(PerType<Value>& values, const PerType<Value>& changes) {
  if (changes.all) values = {.all = changes.all};
  values.types.insert(values.types.end(), changes.types.begin(), changes.types.end());
}

}  // namespace

std::span<const SettingDefinition> particle_definitions() { return particle_table; }

std::string_view name_of(Style style) { return style_names[size_t(style)]; }

ParticleSettings overridden(ParticleSettings base, const ParticleSettings& changes) {
  if (changes.color.all) base.color_by.reset();
  override_with(base.radius, changes.radius);
  override_with(base.radius_scale, changes.radius_scale);
  override_with(base.color, changes.color);
  if (changes.color_by) base.colored_style = changes.colored_style;
  override_with(base.color_by, changes.color_by);
  override_with(base.colormap, changes.colormap);
  override_with(base.color_range, changes.color_range);
  override_with(base.box, changes.box);
  if (!changes.select.empty()) base.select = changes.select;
  if (!changes.styles.empty()) base.styles = changes.styles;
  if (!changes.naming.topology.empty()) base.naming.topology = changes.naming.topology;
  for (const auto& [type, symbol] : changes.naming.elements) base.naming.elements[type] = symbol;
  override_with(base.opacity, changes.opacity);
  override_with(base.bond_length, changes.bond_length);
  override_with(base.bond_radius, changes.bond_radius);
  override_with(base.arrows, changes.arrows);
  override_with(base.arrow_scale, changes.arrow_scale);
  override_with(base.replicate, changes.replicate);
  override_with(base.fill_cell, changes.fill_cell);
  override_with(base.unwrap, changes.unwrap);
  override_with(base.wrap, changes.wrap);
  override_with(base.center, changes.center);
  return base;
}

}  // namespace raykiln
