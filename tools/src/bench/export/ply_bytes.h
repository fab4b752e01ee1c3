// Bulk geometry as binary PLY, in world coordinates.
#pragma once

#include <string>

#include "scene/scene.h"

namespace raykiln::exporter {

// The instances of one material as a single mesh of flat triangles; empty if there are none.
std::string triangles_ply(const Scene& scene, uint32_t material);

// Rows of x, y, z, radius, red, green and blue.
std::string particles_ply(const ParticleSet& set);

}  // namespace raykiln::exporter
