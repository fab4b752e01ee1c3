// Finds the images of a crystal's sites that fall on one another.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>

#include "formats/particles/trajectory.h"

namespace raykiln {

// The places in a periodic cell that atoms have taken, in a hashed grid.
class OccupiedPlaces {
 public:
  explicit OccupiedPlaces(const UnitCell& cell) {
    // In ångströms: more than a rounded coordinate is off, and less than the halves of a split site are apart.
    constexpr double same_place = 0.1;
    for (int axis = 0; axis < 3; axis++) {
      reach_[axis] = std::clamp(same_place / length(cell.edges[axis]), 1e-6, 0.02);
      bins_[axis] = std::floor(0.5 / reach_[axis]);
    }
  }

  // False if an atom of this kind is there already. The coordinates are fractions, and finite.
  bool take(Vec3 place, uint32_t kind) {
    // A bin is as wide as the surroundings of a place, so their corners touch every bin that they overlap.
    for (int corner = 0; corner < 8; corner++) {
      const auto [first, last] = taken_.equal_range(key_of(Box{place - reach_, place + reach_}.corner(corner), kind));
      if (std::any_of(first, last, [&](const auto& other) { return coincide(place, other.second); })) return false;
    }
    taken_.emplace(key_of(place, kind), place);
    return true;
  }

 private:
  bool coincide(Vec3 a, Vec3 b) const {
    const Vec3 apart = abs(a - b);
    return max_component(min(apart, Vec3::all(1) - apart) - reach_) < 0;
  }

  uint64_t key_of(Vec3 place, uint32_t kind) const {
    uint64_t key = kind;
    for (int axis = 0; axis < 3; axis++) {
      const auto bin = uint64_t((place[axis] + 1) * bins_[axis]) % uint64_t(bins_[axis]);
      key = key * 0x9e3779b97f4a7c15 + bin;
    }
    return key;
  }

  Vec3 reach_, bins_;
  std::unordered_multimap<uint64_t, Vec3> taken_;
};

}  // namespace raykiln
