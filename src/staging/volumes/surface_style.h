// A grid as isosurfaces.
#pragma once

#include "formats/document.h"
#include "staging/isosurface/isosurface.h"
#include "staging/volumes/field.h"

namespace raykiln {

// The names by which --color tells a signed field's two surfaces.
inline bool is_name_of_a_sign(std::string_view type) { return type == "positive" || type == "negative"; }

class SurfaceStyle {
 public:
  // `own` is the object's material, if it has one, and `atoms` are those that are shown, or null.
  SurfaceStyle(const PlacedVolume& placed, const Field& field, const std::optional<Material>& own,
               const ParticleFrame* atoms);

  // Throws BadValue.
  void add_to(Scene& scene, const SharedGrid& grid, const Transform& transform) const;

  // As in "shown at --iso 0.05". Empty where nothing was chosen.
  const std::string& choice() const { return choice_; }
  // The levels that the field does not reach.
  const std::vector<double>& missed_levels() const { return missed_; }
  // The values at the ends of the colour map, if there is one.
  const std::optional<std::array<double, 2>>& color_range() const { return color_range_; }

 private:
  struct Shell {
    IsoLevel level;
    double stated = 0;  // the level as users know it
    size_t depth = 0;   // the number of shells round it
    bool is_innermost = true;
    Material material;
  };

  void choose_shells(const VolumeSettings& settings, const Field& field);
  std::optional<Color> given_color(const ParticleSettings& style, const Shell& shell) const;

  std::vector<Shell> shells_;
  std::vector<Comparison> selection_;
  std::optional<double> label_;  // the least, where all are shown as one smooth mask
  std::string choice_;
  std::vector<double> missed_;
  std::optional<std::array<double, 2>> color_range_;
};

}  // namespace raykiln
