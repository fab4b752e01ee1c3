// The objects of a scene as pieces of surface: a material, a box and a volume each, whatever their shape.
#pragma once

#include <vector>

#include "scene/scene.h"

namespace raykiln {

struct Piece {
  enum class Kind { ball, closed, open, voxels };

  Kind kind;
  uint32_t material;
  Box box;
  double volume;  // of an open one: between it and the origin, with a sign
  double area = 0;
  Vec3 opening;  // the sum of its areas as vectors; these two only for an open one
  bool is_mesh = false;
};

struct PieceChange {
  uint32_t material;  // voxels keep theirs
  Box body;           // that it is part of, and which grows by so much on every side
  double growth = 0;
};

// Those whose material is `wanted`.
std::vector<Piece> find_pieces(Scene& scene, const std::vector<bool>& wanted);
// There is a change for each of those.
void change_pieces(Scene& scene, const std::vector<bool>& wanted, const std::vector<PieceChange>& changes);

// Whether a surface of this area leaves more than small holes.
inline bool is_open(Vec3 opening, double area) { return length(opening) >= 0.05 * area; }

}  // namespace raykiln
