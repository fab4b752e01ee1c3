// The particles' sizes.
#pragma once

#include "scene/particle_settings.h"
#include "staging/particles/types.h"

namespace raykiln {

// What is decided once, from one frame.
struct RadiusRule {
  RadiusRule(const ParticleSettings& settings, const ParticleFrame& frame, Style drawn_as = Style::spheres);

  // An ångström in the file's lengths. Particles that are no atoms are taken to be about as far apart as those.
  double unit() const { return element_column.empty() ? fallback / 0.75 : element_scale; }

  Style style;
  TypeValues<double> of_types;
  std::optional<double> of_all;
  std::string element_column;  // empty without one
  double element_scale = 1, fallback = 0.5, scale = 1;
};

// The rule at work on a frame.
class Radii {
 public:
  Radii(const RadiusRule& rule, const ParticleFrame& frame);

  double operator[](size_t i) const { return rule_.scale * unscaled(i); }

 private:
  double unscaled(size_t i) const {
    if (const auto given = overrides_[i]) return *given;
    if (rule_.of_all) return *rule_.of_all;
    if (column_ != nullptr && !std::isnan(column_->numbers[i])) return share_ * column_->numbers[i];
    return elements_ ? (*elements_)[i] : other_;
  }

  const RadiusRule& rule_;
  Overrides<double> overrides_;
  const Column* column_;
  double share_, other_;  // of a radius in the file, and the radius of what is no atom
  std::optional<CategoryLookup<double>> elements_;
};

}  // namespace raykiln
