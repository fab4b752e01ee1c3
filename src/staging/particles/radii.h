// The particles' sizes.
#pragma once

#include "scene/particle_settings.h"
#include "staging/particles/types.h"

namespace raykiln {

// What is decided once, from one frame.
struct RadiusRule {
  RadiusRule(const ParticleSettings& settings, const ParticleFrame& frame);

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
    if (column_ != nullptr && !std::isnan(column_->numbers[i])) return column_->numbers[i];
    return elements_ ? (*elements_)[i] : rule_.fallback;
  }

  const RadiusRule& rule_;
  Overrides<double> overrides_;
  const Column* column_;
  std::optional<CategoryLookup<double>> elements_;
};

}  // namespace raykiln
