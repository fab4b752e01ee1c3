#include "staging/particles/radii.h"

#include "formats/particles/atom_names.h"
#include "staging/particles/elements.h"
#include "staging/particles/spacing.h"

namespace raykiln {
namespace {

// The least radius among the elements of the column.
std::optional<double> smallest_radius(const Column& elements) {
  Interval radii;
  for (const std::string& symbol : elements.labels)
    if (const auto style = element_style(symbol)) radii.extend({style->radius, style->radius});
  return radii.empty() ? std::nullopt : std::optional(radii.lowest);
}

std::optional<double> spacing_of_all(const ParticleFrame& frame) {
  const size_t count = frame.positions.size();
  const auto rounded = typical_spacing(count, [&](size_t i) { return frame.positions[i].as<double>(); });
  if (frame.remainders.empty()) return rounded;
  // Remainders count only where they show, as with the spheres' centres.
  const auto exact = typical_spacing(count, [&](size_t i) { return frame.exact_position(i); });
  return exact && rounded && std::abs(*rounded / *exact - 1) < 1e-3 ? rounded : exact;
}

// Virtual sites lie within their atoms, and say nothing of the unit.
std::optional<double> spacing_of_atoms(const ParticleFrame& frame, const Column& elements,
                                       std::optional<double> of_all) {
  Mask is_atom;
  for (const std::string& label : elements.labels) is_atom.push_back(uint8_t(!is_virtual_site(label)));
  if (std::ranges::count(is_atom, 0) == 0) return of_all;
  std::vector<uint32_t> atoms;
  for (uint32_t i = 0; i < elements.indices.size(); i++)
    if (is_atom[elements.indices[i]] != 0) atoms.push_back(i);
  return typical_spacing(atoms.size(), [&](size_t i) { return frame.exact_position(atoms[i]); });
}

constexpr double ball_share = 0.33, stick_radius = 0.22;

// In ångströms. Only spheres show virtual sites.
std::optional<double> atom_radius(const std::string& symbol, Style style) {
  const std::optional<ElementStyle> element = element_style(symbol);
  if (!element) return style != Style::spheres && is_virtual_site(symbol) ? std::optional(0.0) : std::nullopt;
  if (style == Style::space_filling || style == Style::surface) return element->contact_radius;
  return style == Style::sticks ? stick_radius : element->radius * (style == Style::ball_and_stick ? ball_share : 1);
}

}  // namespace

RadiusRule::RadiusRule(const ParticleSettings& settings, const ParticleFrame& frame, Style drawn_as)
    : style(drawn_as), of_all(settings.radius.all), scale(settings.radius_scale.value_or(1)) {
  for (const auto& [name, radius] : settings.radius.types) {
    const TypeName type = find_type(frame, {"element", "type"}, name);
    of_types[type.column][type.label] = radius;
  }
  if (of_all && style == Style::spheres) return;

  const std::optional<double> spacing = spacing_of_all(frame);
  if (spacing) fallback = *spacing / 2;
  const Column* elements = raykiln::element_column(frame);
  if (elements == nullptr) return;
  element_column = elements->name;
  if (frame.is_in_angstroms) return;
  // No real atom swallows its neighbour's centre. The file is in other units, or its symbols are mere names.
  const std::optional<double> smallest = smallest_radius(*elements),
                              apart = spacing_of_atoms(frame, *elements, spacing);
  if (smallest && apart && *smallest > *apart) element_scale = *apart / 2 / *smallest;
}

Radii::Radii(const RadiusRule& rule, const ParticleFrame& frame)
    : rule_(rule),
      overrides_(rule.of_types, frame),
      column_(find_column(frame, "radius")),
      share_(rule.style == Style::ball_and_stick ? ball_share : 1),
      other_(rule.style == Style::sticks           ? stick_radius * rule.unit()
             : rule.style == Style::ball_and_stick ? rule.fallback / 2
                                                   : rule.fallback) {
  if (column_ != nullptr && (!column_->is_numeric() || rule.style == Style::sticks)) column_ = nullptr;
  if (const Column* elements = rule.element_column.empty() ? nullptr : find_column(frame, rule.element_column))
    elements_.emplace(*elements, [&](const std::string& symbol) {
      const std::optional<double> radius = atom_radius(symbol, rule.style);
      return radius ? *radius * rule.element_scale : other_;
    });
}

}  // namespace raykiln
