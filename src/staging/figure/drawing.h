// What a style is given, and what it makes.
#pragma once

#include "scene/mesh.h"
#include "scene/particles.h"
#include "staging/figure/atoms.h"
#include "staging/particles/colors.h"
#include "staging/particles/radii.h"

namespace raykiln {

// The atoms of one part of a figure.
struct ShownAtoms {
  Chemistry& chemistry;
  const Mask& shown;
  Radii radii;
  Colors colors;
  double unit;  // an ångström, or its like among particles that are no atoms

  const ParticleFrame& frame() const { return chemistry.frame(); }
  // 0 for what is not drawn.
  float radius(size_t atom) const {
    const float given = is_shown(shown, atom) ? float(radii[atom]) : 0;
    return given > 0 && std::isfinite(given) ? given : 0;
  }
};

// The mesh counts from the same origin as the particles.
struct Drawing {
  ParticleSet solids;
  Mesh mesh;

  void add_ball(Vec3f center, float radius, Srgb color) {
    solids.particles.push_back({center, radius});
    solids.colors.push_back(color);
  }
  void add_stick(const Stick& stick) {
    if (stick.ends[0] != stick.ends[1]) solids.sticks.push_back(stick);
  }
};

inline std::array<float, 4> vertex_color(Color linear) {
  return {float(linear.x), float(linear.y), float(linear.z), 1};
}

// Some unit vector at a right angle to this one.
inline Vec3f any_across(Vec3f direction) {
  return normalize(cross(direction, std::abs(direction.x) < std::abs(direction.y) ? Vec3f{1, 0, 0} : Vec3f{0, 1, 0}));
}

// The part of a vector that is across a unit one, made a unit vector too.
inline std::optional<Vec3f> unit_across(Vec3f vector, Vec3f direction) {
  const Vec3f across = vector - direction * dot(vector, direction);
  return length(across) > 1e-3F * length(vector) ? std::optional(normalize(across)) : std::nullopt;
}

// Joins the meshes of several threads.
void append_mesh(Mesh& whole, const Mesh& part);

}  // namespace raykiln
