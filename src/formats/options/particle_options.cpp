#include "formats/options/particle_options.h"

#include "formats/options/colormap.h"
#include "formats/options/comparison.h"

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

constexpr Text group = "Particles and grids";

// clang-format off
const SettingDefinition particle_table[] = {
    {"radius", "[TYPE=]R", group, "The radius of all particles, or of a type or element; repeatable", set_radius, true},
    {"radius-scale", "S", group, "Multiplies every radius",
     [](Settings& s, Text t) { s.particles.radius_scale = number_from(t, positive); }},
    {"color", "[TYPE=]COLOR", group, "The colour of all particles or a grid, or of a type, element or sign; repeatable",
     set_color, true},
    {"color-by", "COLUMN", group, "Colours by a column, or by x, y or z",
     [](Settings& s, Text t) { s.particles.color_by = lower_case(trim(t)); }},
    {"color-range", "MIN,MAX", group, "The values at the ends of the colour map (default: fitted to them)",
     set_color_range},
    {"colormap", "NAME", group, "viridis (default), plasma, inferno, magma, cividis, turbo, coolwarm, gray; _r reverses",
     set_colormap},
    {"select", "'z<12'", group, "Keeps the particles, or the part of a grid, that pass; < <= > >= == !=; repeatable",
     [](Settings& s, Text t) { s.particles.select.push_back(comparison_from(t)); }, true},
    {"box", "", group, "Outlines the simulation cell, or a grid",
     [](Settings& s, Text t) { s.particles.box = switch_from(t); }},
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

ParticleSettings overridden(ParticleSettings base, const ParticleSettings& changes) {
  if (changes.color.all) base.color_by.reset();
  override_with(base.radius, changes.radius);
  override_with(base.radius_scale, changes.radius_scale);
  override_with(base.color, changes.color);
  override_with(base.color_by, changes.color_by);
  override_with(base.colormap, changes.colormap);
  override_with(base.color_range, changes.color_range);
  override_with(base.box, changes.box);
  if (!changes.select.empty()) base.select = changes.select;
  return base;
}

}  // namespace raykiln
