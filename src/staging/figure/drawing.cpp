#include "staging/figure/drawing.h"

namespace raykiln {

void append_mesh(Mesh& whole, const Mesh& part) {
  const auto first = uint32_t(whole.positions.size());
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
  whole.colors.insert(whole.colors.end(), part.colors.begin(), part.colors.end());
  for (const auto& [a, b, c] : part.triangles) whole.triangles.push_back({first + a, first + b, first + c});
}

}  // namespace raykiln
