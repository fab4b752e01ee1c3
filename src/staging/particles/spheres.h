// From the rows of a particle file to spheres.
#pragma once

#include "core/transform.h"
#include "scene/particles.h"
#include "staging/particles/colors.h"
#include "staging/particles/radii.h"

namespace raykiln {

// The shown particles whose radius is above 0. With `keeps_detail`, those of a wide survey get their remainders, and an
// origin of their own.
ParticleSet spheres_of(const ParticleFrame& frame, const Mask& shown, const Radii& radii, const Colors* colors,
                       bool keeps_detail);

// Spheres and sticks stay round, and grow by the mean scale.
void transform_particles(ParticleSet& set, const Transform& transform);

}  // namespace raykiln
