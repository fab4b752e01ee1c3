// Which atoms are bonded: as the file states, or else by their distances.
#pragma once

#include "staging/molecules/lattice.h"

namespace raykiln {

// A bond, which may lead out of the cell: to the second atom's image that is `shift` away.
struct AtomLink {
  uint32_t first, second;
  Shift shift;
  uint32_t order = 1;
};

// Atoms that are about as near as their covalent radii in ångströms, or else all that are nearer than `longest`. It
// takes linear time, and finds none among particles that are packed more densely than any matter.
std::vector<AtomLink> find_links(const ParticleFrame& frame, std::optional<double> longest = {});

// The stated bonds, and those that are found unless the file states them all. With `longest`, only what that finds.
std::vector<AtomLink> links_of(const ParticleFrame& frame, std::optional<double> longest = {});

}  // namespace raykiln
