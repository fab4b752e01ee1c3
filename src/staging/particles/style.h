// From the frames of a particle file to spheres.
#pragma once

#include "core/error.h"
#include "core/transform.h"
#include "scene/particles.h"
#include "staging/particles/colors.h"
#include "staging/particles/radii.h"

namespace raykiln {

// Whatever the settings leave open is fitted to one frame, and then holds for all. Throws BadValue.
class ParticleStyle {
 public:
  ParticleStyle(const ParticleSettings& settings, const ParticleFrame& frame, const MessageSink& warn);

  // The selected particles whose radius is above 0. They have no colours if nothing gives them any.
  ParticleSet spheres(const ParticleFrame& frame) const;
  Mask selected(const ParticleFrame& frame) const;
  const RadiusRule& radii() const { return radii_; }
  const ColorRule& colors() const { return colors_; }

 private:
  std::vector<Comparison> selection_;
  RadiusRule radii_;
  ColorRule colors_;
};

// Spheres stay round, and grow by the mean scale.
void transform_particles(ParticleSet& set, const Transform& transform);

}  // namespace raykiln
