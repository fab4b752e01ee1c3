// The particles' colours.
#pragma once

#include "formats/options/colormap.h"
#include "scene/particle_settings.h"
#include "staging/particles/legend.h"
#include "staging/particles/types.h"

namespace raykiln {

// The columns whose labels --color may name.
std::vector<std::string> type_columns(const ParticleSettings& settings, const ParticleFrame& frame);

// What is decided once, from the shown particles of one frame.
class ColorRule {
 public:
  ColorRule(const ParticleSettings& settings, const ParticleFrame& frame, const Mask& shown);

  // Whether anything says what colour a particle has.
  bool has_colors() const { return source_ != Source::none || !of_types_.empty(); }
  // Empty unless the colours stand for a column.
  const std::optional<Legend>& legend() const { return legend_; }

 private:
  friend class Colors;
  enum class Source { none, uniform, channels, categories, numbers };

  void use_categories(const Column& column, const ParticleFrame& frame, const Mask& shown);
  void use_numbers(const ParticleSettings& settings, const Numbers& numbers, const Mask& shown);
  Srgb color_of(const std::string& label) const;

  Source source_ = Source::none;
  TypeValues<Srgb> of_types_;
  Srgb uniform_ = category_color(1);
  std::string column_;
  bool are_elements_ = false;
  std::map<std::string, size_t> ranks_;  // of the labels
  Colormap colormap_;
  Interval range_;
  bool needs_details_ = false;  // floats are too coarse for the range
  std::optional<Legend> legend_;
};

// The rule at work on a frame.
class Colors {
 public:
  Colors(const ColorRule& rule, const ParticleFrame& frame);

  Srgb operator[](size_t i) const {
    if (const auto given = overrides_[i]) return *given;
    if (categories_) return (*categories_)[i];
    if (numbers_.empty()) return rule_.uniform_;
    if (numbers_.size() == 3) return srgb_from_channels({numbers_[0][i], numbers_[1][i], numbers_[2][i]});
    const double offset = numbers_[0][i] - rule_.range_.lowest, span = rule_.range_.highest - rule_.range_.lowest;
    return rule_.colormap_(span == 0 && offset == 0 ? 0.5 : offset / span);
  }

 private:
  const ColorRule& rule_;
  Overrides<Srgb> overrides_;
  std::optional<CategoryLookup<Srgb>> categories_;
  std::vector<Numbers> numbers_;  // one for the colour map, or red, green and blue
};

}  // namespace raykiln
