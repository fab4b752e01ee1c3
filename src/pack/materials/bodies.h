// The solid bodies that a scene's pieces make, and how they stand to each other.
#pragma once

#include "pack/shapes/pieces.h"

namespace raykiln {

struct Body {
  Piece::Kind kind;  // an open one is the surface of a pool, and holds what lies under it
  uint32_t substance;
  Box box;
  double volume;
  std::vector<size_t> pieces;
  bool is_mesh;
  bool is_invisible = false;
};

// The open pieces of a substance are one body, if together they are closed or face up. Otherwise they are none.
std::vector<Body> join_pieces(const std::vector<Piece>& pieces, const std::vector<uint32_t>& substance_of_material,
                              Vec3 up);

// For bodies that are all balls. If those are clear and lie apart, they need no memory of the way that a path has come.
bool are_balls_apart(const std::vector<Body>& bodies);

// How much each body is to grow: a few rounding errors, and more than any larger one that it meets. Then bodies that
// touch overlap, and of faces that coincide, a ray meets the smaller body's first. A mesh that meets no larger
// body stays as it is, since the back of a triangle already gives way to a floor.
std::vector<double> tie_breaking_growths(const std::vector<Body>& bodies);

}  // namespace raykiln
