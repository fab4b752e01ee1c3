// Generated geometry for the tests of the BVH's builder and kernels.
#pragma once

#include <random>

#include "accel/bvh/bvh.h"
#include "scene/mesh.h"

namespace raykiln::test {

class RandomPoints {
 public:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
  Vec3 in_cube(double half_side) {
    return {between(-half_side, half_side), between(-half_side, half_side), between(-half_side, half_side)};
  }
  Vec3 direction() { return normalize(in_cube(1)); }

 private:
  std::mt19937 engine_{7};
};

inline BvhMesh view(const Mesh& mesh, uint32_t first_id = 0, bool filtered = false) {
  return {mesh.positions, mesh.triangles, first_id, filtered};
}

inline void add_triangle(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
  const auto first = uint32_t(mesh.positions.size());
  for (const Vec3& vertex : {a, b, c}) mesh.positions.push_back(vertex.as<float>());
  mesh.triangles.push_back({first, first + 1, first + 2});
}

// Within about a unit of the origin. Every eighth triangle is long, which calls for spatial splits.
inline Mesh triangle_soup(RandomPoints& random, size_t count, double size) {
  Mesh mesh;
  for (size_t index = 0; index < count; index++) {
    const Vec3 corner = random.in_cube(1);
    add_triangle(mesh, corner, corner + random.in_cube(size), corner + random.in_cube(index % 8 ? size : 8 * size));
  }
  return mesh;
}

// The surface of the cube from -1 to 1 as a grid of squares, with each vertex then moved by `place`.
template <class Place>
Mesh closed_mesh(int squares, const Place& place) {
  Mesh mesh;
  for (int face = 0; face < 6; face++) {
    const auto vertex = [&](int row, int column) {
      Vec3 point;
      point[face % 3] = face < 3 ? 1 : -1;
      point[(face + 1) % 3] = 2.0 * row / squares - 1;
      point[(face + 2) % 3] = 2.0 * column / squares - 1;
      return place(point);
    };
    for (int row = 0; row < squares; row++) {
      for (int column = 0; column < squares; column++) {
        add_triangle(mesh, vertex(row, column), vertex(row + 1, column), vertex(row + 1, column + 1));
        add_triangle(mesh, vertex(row, column), vertex(row + 1, column + 1), vertex(row, column + 1));
      }
    }
  }
  return mesh;
}

// Meshes that drive a builder towards deep trees. In each, the ray from (0, 0, -1) along z hits at t = 1.
inline std::vector<Mesh> awkward_meshes() {
  Mesh identical, degenerate, nested, spaced;
  for (Mesh* mesh : {&identical, &degenerate, &nested, &spaced})
    add_triangle(*mesh, {-1, -1, 0}, {1, -1, 0}, {0, 1, 0});
  for (int index = 0; index < 3000; index++) {
    add_triangle(identical, {-1, -1, 0}, {1, -1, 0}, {0, 1, 0});
    add_triangle(degenerate, {}, {}, {0, 0, double(index % 2)});
    const double size = std::exp2(index / 30.0 - 50);
    add_triangle(nested, {-size, -size, size}, {size, -size, size}, {0, size, size});
    Vec3 corner;
    corner[index % 3] = size;
    add_triangle(spaced, corner, corner + Vec3{size / 64, 0, 0}, corner + Vec3{0, size / 64, 0});
  }
  return {identical, degenerate, nested, spaced};
}

}  // namespace raykiln::test
