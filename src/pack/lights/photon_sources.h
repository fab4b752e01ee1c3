// The lights that photons may come from, each with the rays on which those can reach a caster.
#pragma once

#include <array>
#include <optional>

#include "pack/lights/environment.h"

namespace raykiln {

struct PhotonSource {
  PhotonSourceRecord record;  // less what a pilot learns: its aim, its photons and their density
  double ray_measure;         // area times solid angle, of all the rays that its square stands for
};

// Lights whose radiance is below `dimmest` times the `typical` level in view make soft caustics, which paths find.
std::vector<PhotonSource> photon_sources(Box casters, const std::vector<LampCluster>& lamps,
                                         const std::vector<SunRecord>& suns, const std::vector<MapSpot>& spots,
                                         double typical, double dimmest);

// The point of the unit square whose photons reach `point`. Empty if none do.
std::optional<std::array<double, 2>> aim_toward(const PhotonSource& source, Vec3 point);

}  // namespace raykiln
