#include "scene/mesh.h"

namespace raykiln {

void transform_vertex(Mesh& mesh, size_t vertex, const Transform& transform) {
  const auto unit = [](Vec3 direction) { return direction == Vec3{} ? Vec3f{} : normalize(direction).as<float>(); };
  mesh.positions[vertex] = transform.point(mesh.positions[vertex].as<double>()).as<float>();
  if (!mesh.normals.empty()) mesh.normals[vertex] = unit(transform.normal(mesh.normals[vertex].as<double>()));
  if (mesh.tangents.empty()) return;
  auto& [x, y, z, sign] = mesh.tangents[vertex];
  const Vec3f tangent = unit(transform.vector({x, y, z}));
  mesh.tangents[vertex] = {tangent.x, tangent.y, tangent.z, transform.determinant() < 0 ? -sign : sign};
}

}  // namespace raykiln
