// The atoms that come with a grid, as balls and sticks that leave room for it.
#pragma once

#include "formats/volumes/volume_file.h"
#include "staging/particles/style.h"

namespace raykiln {

// The frame must have atoms. Throws BadValue.
class AtomStyle {
 public:
  AtomStyle(const ParticleSettings& settings, const VolumeFrame& frame, const MessageSink& warn);

  // With `fills_cell`, an atom on a face of a periodic cell is on the opposite one too.
  void add_to(Scene& scene, const VolumeFrame& frame, const Transform& transform, bool fills_cell) const;

  const ParticleStyle& particles() const { return style_; }

 private:
  void add_sticks(Scene& scene, const ParticleFrame& atoms, const Transform& transform) const;

  std::vector<Comparison> selection_;
  ParticleStyle style_;
};

// The parallelepiped of a grid's samples, in the file's coordinates.
UnitCell cell_of(const VolumeGrid& grid, bool is_periodic);

}  // namespace raykiln
