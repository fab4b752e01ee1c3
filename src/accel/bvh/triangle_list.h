// The triangles of several meshes under one run of indices.
#pragma once

#include <algorithm>

#include "accel/bvh/bvh.h"

namespace raykiln::bvh {

struct Triangle {
  std::array<Vec3f, 3> vertices;
  uint32_t tag = 0;
};

class TriangleList {
 public:
  explicit TriangleList(std::span<const BvhMesh> meshes) : meshes_(meshes) {
    for (const BvhMesh& mesh : meshes) starts_.push_back(starts_.back() + mesh.triangles.size());
  }

  size_t size() const { return starts_.back(); }

  Triangle operator[](size_t index) const {
    const size_t owner = std::upper_bound(starts_.begin(), starts_.end(), index) - starts_.begin() - 1;
    const BvhMesh& mesh = meshes_[owner];
    const auto local = uint32_t(index - starts_[owner]);
    const auto [a, b, c] = mesh.triangles[local];
    return {{mesh.positions[a], mesh.positions[b], mesh.positions[c]},
            (mesh.first_id + local) | (mesh.filtered ? BVH_TAG_FILTERED : 0)};
  }

 private:
  std::span<const BvhMesh> meshes_;
  std::vector<size_t> starts_{0};
};

}  // namespace raykiln::bvh
