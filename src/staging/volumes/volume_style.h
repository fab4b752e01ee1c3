// From the frames of a file of grids to surfaces, media and atoms.
#pragma once

#include "staging/volumes/atom_style.h"
#include "staging/volumes/cloud_style.h"
#include "staging/volumes/surface_style.h"

namespace raykiln {

// Any other grid is shown as isosurfaces.
bool is_shown_as_cloud(const PlacedVolume& placed, GridSubject subject);

// Whatever the object leaves open is fitted to one frame, and then holds for all. Throws BadValue.
class VolumeStyle {
 public:
  // `scene` has the object's material.
  VolumeStyle(const PlacedVolume& placed, const VolumeFrame& frame, const Transform& transform, const Scene& scene,
              const MessageSink& warn);

  void add_to(Scene& scene, const VolumeFrame& frame) const;

  const Transform& transform() const { return transform_; }
  const std::optional<Figure>& atoms() const { return atoms_; }
  bool is_cloud() const { return !surfaces_; }
  // What was chosen for the user, as a flag would say it; or empty.
  std::string choice() const { return surfaces_ ? surfaces_->choice() : cloud_ ? cloud_->choice : ""; }
  // If there is a colour map.
  const std::optional<Legend>& legend() const { return legend_; }

 private:
  void fit_surfaces(const PlacedVolume& placed, const Field& field, const VolumeFrame& frame, const Scene& scene,
                    const MessageSink& warn);
  void fit_clouds(const PlacedVolume& placed, const Field& field, const VolumeFrame& frame, const MessageSink& warn);

  Transform transform_;
  std::string grid_name_, fire_name_;
  bool has_outline_;
  std::optional<SurfaceStyle> surfaces_;
  std::optional<CloudStyle> cloud_, fire_;
  std::optional<Figure> atoms_;
  std::optional<Legend> legend_;
};

}  // namespace raykiln
