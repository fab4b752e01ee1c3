#include "formats/imported/patch.h"

namespace raykiln {
namespace {

class PatchMesher {
 public:
  PatchMesher(const Patch& patch, const ShapePlacement& placement) : patch_(patch), placement_(placement) {}

  Mesh mesh() const {
    Mesh mesh{.material = placement_.material};
    for (uint32_t i = 0; i < vertex_count(); i++) add_vertex(mesh, i);
    for (uint32_t row = 0; row < patch_.rows; row++)
      for (uint32_t column = 0; column < patch_.columns; column++) {
        const uint32_t first = row * (patch_.columns + 1) + column, below = first + patch_.columns + 1;
        add_triangle(mesh, {first, first + 1, below + 1});
        add_triangle(mesh, {first, below + 1, below});
      }
    return mesh;
  }

  // A patch has so few parameters that its corners and its middle tell it from any other.
  bool has_made(const Mesh& mesh) const {
    if (mesh.tangents.size() != vertex_count() || mesh.normals.empty() || mesh.uvs[0].empty()) return false;
    return std::ranges::all_of(std::array{0u, patch_.columns, vertex_count() / 2, vertex_count() - 1}, [&](uint32_t i) {
      Mesh one;
      add_vertex(one, i);
      return one.positions[0] == mesh.positions[i] && one.normals[0] == mesh.normals[i] &&
             one.tangents[0] == mesh.tangents[i] && one.uvs[0][0] == mesh.uvs[0][i];
    });
  }

 private:
  uint32_t vertex_count() const { return (patch_.columns + 1) * (patch_.rows + 1); }

  // As on any mesh, the tangent points to the right of a texture, and the bitangent to its top.
  void add_vertex(Mesh& mesh, uint32_t index) const {
    const uint32_t row = index / (patch_.columns + 1), column = index % (patch_.columns + 1);
    const double u = double(column) / patch_.columns, v = double(row) / patch_.rows;
    const PatchPoint point = patch_.point_at(u, v);
    const auto& m = placement_.uv_transform;
    const double determinant = m[0] * m[4] - m[1] * m[3];
    const Vec3 right = (point.along_u * m[4] - point.along_v * m[3]) / determinant;
    const Vec3 up = (point.along_u * m[1] - point.along_v * m[0]) / determinant;
    const Vec3 normal = placement_.flips_faces ? -point.normal : point.normal;
    const Vec3f tangent = normalize(right).as<float>();
    mesh.positions.push_back(point.position.as<float>());
    mesh.normals.push_back(normal.as<float>());
    mesh.tangents.push_back({tangent.x, tangent.y, tangent.z, dot(cross(normal, right), up) < 0 ? -1.0f : 1.0f});
    mesh.uvs[0].push_back({float(m[0] * u + m[1] * v + m[2]), float(m[3] * u + m[4] * v + m[5])});
  }

  // Leaves out those that a pole has pinched flat.
  static void add_triangle(Mesh& mesh, std::array<uint32_t, 3> corners) {
    const Vec3f a = mesh.positions[corners[0]], b = mesh.positions[corners[1]], c = mesh.positions[corners[2]];
    if (std::min({length(b - a), length(c - b), length(a - c)}) < 1e-8) return;
    if (dot(cross(b - a, c - a), mesh.normals[corners[0]]) < 0) std::swap(corners[1], corners[2]);
    mesh.triangles.push_back(corners);
  }

  const Patch& patch_;
  const ShapePlacement& placement_;
};

// Looks only among the latest instances, so that the cost stays linear.
uint32_t shared_mesh(Scene& scene, const PatchMesher& mesher) {
  const size_t count = scene.instances.size(), reach = std::min<size_t>(count, 256);
  for (size_t back = 1; back <= reach; back++)
    if (const uint32_t mesh = scene.instances[count - back].mesh; mesher.has_made(scene.meshes[mesh])) return mesh;
  scene.meshes.push_back(mesher.mesh());
  return uint32_t(scene.meshes.size() - 1);
}

}  // namespace

void add_patch(Scene& scene, const Patch& patch, const Transform& to_world, const ShapePlacement& placement) {
  const uint32_t mesh = shared_mesh(scene, {patch, placement});
  scene.instances.push_back({mesh, to_world, placement.material});
}

}  // namespace raykiln
