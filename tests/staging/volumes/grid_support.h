// Grids from formulas, and what can be measured of the meshes that are made of them.
#pragma once

#include <functional>
#include <map>

#include "scene/scene.h"

namespace raykiln::test {

using Formula = std::function<double(Vec3)>;

inline SharedGrid grid_of_formula(Cell size, const Transform& from_cells, const Formula& formula,
                                  std::string name = "density") {
  std::vector<float> values;
  for (int32_t z = 0; z < size.z; z++)
    for (int32_t y = 0; y < size.y; y++)
      for (int32_t x = 0; x < size.x; x++)
        values.push_back(float(formula(from_cells.point(Cell{x, y, z}.as<double>()))));
  return surveyed({.name = std::move(name),
                   .size = size,
                   .from_cells = from_cells,
                   .samples = samples_in_memory(size, 1, std::move(values))});
}

// Negative if the triangles face inward.
inline double enclosed_volume(const Mesh& mesh, const Transform& transform = {}) {
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles)
    volume +=
        dot(mesh.positions[a].as<double>(), cross(mesh.positions[b].as<double>(), mesh.positions[c].as<double>())) / 6;
  return volume * std::abs(transform.determinant());
}

// Whether each edge is run through as often in one direction as in the other. Vertices in one place count as one.
inline bool is_watertight(const Mesh& mesh) {
  std::map<std::array<float, 3>, uint32_t> places;
  std::vector<uint32_t> welded;
  for (const Vec3f p : mesh.positions)
    welded.push_back(places.try_emplace({p.x, p.y, p.z}, uint32_t(places.size())).first->second);
  std::vector<uint64_t> forward, backward;
  for (const auto& triangle : mesh.triangles) {
    for (size_t i = 0; i < 3; i++) {
      const uint64_t from = welded[triangle[i]], to = welded[triangle[(i + 1) % 3]];
      forward.push_back(from << 32 | to), backward.push_back(to << 32 | from);
    }
  }
  std::ranges::sort(forward), std::ranges::sort(backward);
  return !forward.empty() && forward == backward;
}

}  // namespace raykiln::test
