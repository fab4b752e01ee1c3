// The groups of atoms that bonds join.
#pragma once

#include <span>

#include "staging/molecules/bonds.h"

namespace raykiln {

// The links of each atom.
class Adjacency {
 public:
  struct Neighbor {
    uint32_t atom;
    Shift shift;
  };

  Adjacency(size_t atoms, std::span<const AtomLink> links);

  std::span<const Neighbor> of(size_t atom) const {
    return std::span(neighbors_).subspan(starts_[atom], starts_[atom + 1] - starts_[atom]);
  }

 private:
  std::vector<size_t> starts_;
  std::vector<Neighbor> neighbors_;
};

struct Molecules {
  Molecules(size_t atoms, std::span<const AtomLink> links);

  std::vector<uint32_t> of_atoms;  // numbered in the order of their first atoms
  std::vector<Shift> joins;        // what puts each atom beside those that it is bonded to
  // For each molecule, 1 along the edges that it runs on without end, as a tube or a framework does.
  std::vector<Shift> endless;
};

}  // namespace raykiln
