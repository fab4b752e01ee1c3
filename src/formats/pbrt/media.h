// The media of MakeNamedMedium, as MediumInterface hands them to shapes and the camera.
#pragma once

#include "formats/pbrt/medium_grids.h"

namespace raykiln::pbrt {

// Places in the scene's list of media.
struct MediumSides {
  std::optional<uint32_t> inside, outside;

  explicit operator bool() const { return inside || outside; }
  auto operator<=>(const MediumSides&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

// Each medium is read once, when something first uses it. A MediumInterface may be null. Both throw Undefined.
class Media {
 public:
  explicit Media(Reading& reading) : reading_(reading), grids_(reading) {}

  // None where both sides are the same, since a ray then stays in whatever medium it was in.
  MediumSides round_shape(const Statement* medium_interface);
  std::optional<uint32_t> round_camera(const Statement* medium_interface);

 private:
  const Statement* definition_of(const Statement* medium_interface, size_t side) const;
  std::optional<uint32_t> of(const Statement* definition);
  Medium read(const Statement& definition);

  Reading& reading_;
  MediumGrids grids_;
  std::map<const Statement*, uint32_t> known_;
  size_t gridded_ = 0;
};

}  // namespace raykiln::pbrt
