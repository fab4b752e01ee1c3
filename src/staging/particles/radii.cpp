#include "staging/particles/radii.h"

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

}  // namespace

RadiusRule::RadiusRule(const ParticleSettings& settings, const ParticleFrame& frame)
    : of_all(settings.radius.all), scale(settings.radius_scale.value_or(1)) {
  for (const auto& [name, radius] : settings.radius.types) {
    const TypeName type = find_type(frame, {"element", "type"}, name);
    of_types[type.column][type.label] = radius;
  }
  if (of_all) return;

  const std::optional<double> spacing = typical_spacing(frame.positions);
  if (spacing) fallback = *spacing / 2;
  const Column* elements = raykiln::element_column(frame);
  if (elements == nullptr) return;
  element_column = elements->name;
  // No real atom swallows its neighbour's centre. The file is in other units, or its symbols are mere names.
  if (const auto smallest = smallest_radius(*elements); smallest && spacing && *smallest > *spacing)
    element_scale = fallback / *smallest;
}

Radii::Radii(const RadiusRule& rule, const ParticleFrame& frame)
    : rule_(rule), overrides_(rule.of_types, frame), column_(find_column(frame, "radius")) {
  if (column_ != nullptr && !column_->is_numeric()) column_ = nullptr;
  if (const Column* elements = rule.element_column.empty() ? nullptr : find_column(frame, rule.element_column))
    elements_.emplace(*elements, [&](const std::string& symbol) {
      const auto style = element_style(symbol);
      return style ? style->radius * rule.element_scale : rule.fallback;
    });
}

}  // namespace raykiln
