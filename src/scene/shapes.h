// The shapes that are given by a few numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "core/vector.h"

namespace raykiln {

// Spheres and quads have records and fast paths of their own.

struct Sphere {
  Vec3 center;
  double radius = 1;
  uint32_t material = 0, name = 0;
};
Box bounds(const Sphere& sphere);

// A parallelogram.
struct Quad {
  Vec3 corner, edge_u, edge_v;
  uint32_t material = 0, name = 0;
};
std::array<Vec3, 4> corners(const Quad& quad);
Box bounds(const Quad& quad);

// The general shapes. Each has the name that counts it, all the values that identify it, its bounds, and a way to
// follow a change of origin and then of scale.

struct Disc {
  Vec3 center;
  Vec3 normal{0, 1, 0};  // of unit length, toward the outside
  double radius = 1;
  uint32_t material = 0, name = 0;

  static constexpr std::string_view plural = "discs";
  auto values() const { return std::tie(center, normal, radius, material); }
};
Box bounds(const Disc& disc);
void move_and_scale(Disc& disc, Vec3 origin, double scale);

enum class CylinderEnds { open, capped, round };

// Round ends are half balls about `from` and `to`.
struct Cylinder {
  Vec3 from, to{0, 1, 0};  // which differ
  double radius = 1;
  CylinderEnds ends = CylinderEnds::capped;
  uint32_t material = 0, name = 0;

  static constexpr std::string_view plural = "cylinders";
  auto values() const { return std::tie(from, to, radius, ends, material); }
};
Box bounds(const Cylinder& cylinder);
void move_and_scale(Cylinder& cylinder, Vec3 origin, double scale);

}  // namespace raykiln
