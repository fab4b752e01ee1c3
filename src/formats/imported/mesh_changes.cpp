#include "formats/imported/mesh_changes.h"

namespace raykiln {
namespace {

void reverse_corners(Mesh& mesh) {
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

void reverse_bitangents(Mesh& mesh) {
  for (auto& tangent : mesh.tangents) tangent[3] = -tangent[3];
}

std::array<Vec3, 3> corner_points(const Mesh& mesh, const std::array<uint32_t, 3>& triangle) {
  const auto point = [&](int corner) { return mesh.positions[triangle[corner]].as<double>(); };
  return {point(0), point(1), point(2)};
}

void turn_faces_to_normals(Mesh& mesh) {
  for (auto& triangle : mesh.triangles) {
    const auto [a, b, c] = corner_points(mesh, triangle);
    const Vec3f sum = mesh.normals[triangle[0]] + mesh.normals[triangle[1]] + mesh.normals[triangle[2]];
    if (dot(cross(b - a, c - a), sum.as<double>()) < 0) std::swap(triangle[1], triangle[2]);
  }
}

// Each face counts by its angle at the vertex (Thürmer and Wüthrich 1998). Where they cancel, the normal is zero.
void add_smooth_normals(Mesh& mesh) {
  mesh.normals.resize(mesh.positions.size());
  for (const auto& triangle : mesh.triangles) {
    const std::array<Vec3, 3> points = corner_points(mesh, triangle);
    const Vec3 across = cross(points[1] - points[0], points[2] - points[0]);
    const double twice_area = length(across);
    for (int i = 0; i < 3 && twice_area > 0; i++) {
      const double angle =
          std::atan2(twice_area, dot(points[(i + 1) % 3] - points[i], points[(i + 2) % 3] - points[i]));
      mesh.normals[triangle[i]] += (across * (angle / twice_area)).as<float>();
    }
  }
  for (Vec3f& normal : mesh.normals) normal = length(normal) > 0 ? normalize(normal) : Vec3f{};
}

}  // namespace

void change_mesh(Mesh& mesh, const MeshChanges& changes) {
  if (changes.shading == Shading::flat) mesh.normals = {};
  if (changes.reverses_corners) reverse_corners(mesh);
  if (changes.faces_follow_normals && !mesh.normals.empty()) turn_faces_to_normals(mesh);
  if (changes.shading == Shading::smooth && mesh.normals.empty()) add_smooth_normals(mesh);
  if (changes.flips_faces) {
    reverse_corners(mesh);
    for (Vec3f& normal : mesh.normals) normal = -normal;
    reverse_bitangents(mesh);
  }
  if (changes.linear_colors)
    for (auto& color : mesh.colors)
      for (int i = 0; i < 3; i++) color[i] = float(linear_to_srgb(color[i]));
  if (changes.flips_v) {
    for (auto& uvs : mesh.uvs)
      for (auto& uv : uvs) uv[1] = 1 - uv[1];
    reverse_bitangents(mesh);
  }
}

}  // namespace raykiln
