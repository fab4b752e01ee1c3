#include "formats/pbrt/loop_subdivision.h"

namespace raykiln::pbrt {
namespace {

struct Edge {
  uint32_t from = 0, to = 0;
  uint32_t faces = 0;
  Vec3f opposite_sum;

  // Where more than two faces meet, the surface is creased as at a border.
  bool is_border() const { return faces != 2; }
};

struct Edges {
  std::vector<Edge> list;
  std::vector<uint32_t> after_corner;  // three to a triangle
};

Edges edges_of(const Mesh& mesh) {
  const auto vertex = [&](size_t corner, size_t step) { return mesh.triangles[corner / 3][(corner + step) % 3]; };
  std::vector<std::pair<uint64_t, uint32_t>> sides(3 * mesh.triangles.size());
  for (uint32_t corner = 0; corner < sides.size(); corner++) {
    const uint32_t a = vertex(corner, 0), b = vertex(corner, 1);
    sides[corner] = {uint64_t(std::min(a, b)) << 32 | std::max(a, b), corner};
  }
  std::sort(sides.begin(), sides.end());

  Edges edges{.after_corner = std::vector<uint32_t>(sides.size())};
  for (size_t i = 0; i < sides.size(); i++) {
    const auto [ends, corner] = sides[i];
    if (i == 0 || ends != sides[i - 1].first) edges.list.push_back({uint32_t(ends >> 32), uint32_t(ends)});
    edges.list.back().faces++;
    edges.list.back().opposite_sum += mesh.positions[vertex(corner, 2)];
    edges.after_corner[corner] = uint32_t(edges.list.size() - 1);
  }
  return edges;
}

// Draws each vertex toward its neighbours: a vertex of a border only toward those along it.
std::vector<Vec3f> relaxed(const std::vector<Vec3f>& positions, const std::vector<Edge>& edges, bool to_limit) {
  struct Ring {
    Vec3f offsets;
    uint32_t count = 0;
  };
  std::vector<Ring> all(positions.size()), border(positions.size());
  for (const Edge& edge : edges)
    for (const auto& [vertex, other] : {std::pair{edge.from, edge.to}, std::pair{edge.to, edge.from}}) {
      Ring& ring = (edge.is_border() ? border : all)[vertex];
      ring.offsets += positions[other] - positions[vertex];
      ring.count++;
    }

  std::vector<Vec3f> result = positions;
  for (size_t i = 0; i < result.size(); i++) {
    if (border[i].count == 2) result[i] += border[i].offsets / (to_limit ? 5 : 8);
    if (border[i].count > 0 || all[i].count == 0) continue;
    const auto valence = float(all[i].count);
    const float weight = all[i].count == 3 ? 3.0f / 16 : 3 / (8 * valence);
    result[i] += all[i].offsets * (to_limit ? 1 / (valence + 3 / (8 * weight)) : weight);
  }
  return result;
}

void split_once(Mesh& mesh) {
  const Edges edges = edges_of(mesh);
  std::vector<Vec3f> positions = relaxed(mesh.positions, edges.list, false);
  const auto first_new = uint32_t(positions.size());
  for (const Edge& edge : edges.list) {
    const Vec3f ends = mesh.positions[edge.from] + mesh.positions[edge.to];
    positions.push_back(edge.is_border() ? ends / 2 : (ends * 3 + edge.opposite_sum) / 8);
  }
  std::vector<std::array<uint32_t, 3>> triangles;
  triangles.reserve(4 * mesh.triangles.size());
  for (size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto [a, b, c] = mesh.triangles[i];
    const auto middle = [&](size_t side) { return first_new + edges.after_corner[3 * i + side]; };
    const uint32_t ab = middle(0), bc = middle(1), ca = middle(2);
    triangles.insert(triangles.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
  }
  mesh.positions = std::move(positions);
  mesh.triangles = std::move(triangles);
}

}  // namespace

void subdivide(Mesh& mesh, int levels) {
  for (int level = 0; level < levels; level++) split_once(mesh);
  mesh.positions = relaxed(mesh.positions, edges_of(mesh).list, true);
  mesh.normals.assign(mesh.positions.size(), {});
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3f normal = cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
    for (const uint32_t vertex : {a, b, c}) mesh.normals[vertex] += normal;
  }
}

}  // namespace raykiln::pbrt
