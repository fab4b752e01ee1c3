// A grid as a medium: a white cloud, one that is coloured by value, or fire.
#pragma once

#include "formats/document.h"
#include "staging/volumes/field.h"

namespace raykiln {

struct CloudStyle {
  // Throws BadValue.
  void add_to(Scene& scene, const SharedGrid& grid, const Transform& transform) const;

  Medium medium;                           // without the grids that come from the file
  std::function<float(float)> density_of;  // of a value; if none, the value is the density
  std::function<Color(float)> color_of;    // for the tint and the glow; or none
  std::vector<Comparison> selection;

  std::string choice;  // as in "coloured over --color-range 0,1"
  std::optional<std::array<double, 2>> color_range;
  std::string colormap;
};

// Of a grid that is shown as a cloud.
bool is_colored_by_value(const PlacedVolume& placed, GridSubject subject);

// Unless the object gives a medium, the density is chosen by the look of the cloud, whatever its size and its values.
// Smoke round a fire is thinner and darker.
CloudStyle fit_cloud(const PlacedVolume& placed, const Field& field, const Transform& transform, bool is_smoke);

// It glows in the colours of a black body that is the hotter the greater the value.
CloudStyle fit_fire(const PlacedVolume& placed, const Field& field, const Transform& transform);

// The name of the frame's grid of flames or else of temperatures. Empty if it has neither.
std::string fire_grid_name(const VolumeFrame& frame);

}  // namespace raykiln
