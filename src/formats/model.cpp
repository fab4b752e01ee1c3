#include "formats/model.h"

namespace raykiln {
namespace {

template <size_t size>
void zero_unless_finite(std::vector<std::array<float, size>>& attribute) {
  for (auto& values : attribute)
    for (float& value : values)
      if (!std::isfinite(value)) value = 0;
}

}  // namespace

Material default_material(bool has_vertex_colors) {
  return {
      .name = "default", .type = MaterialType::pbr, .color = Color::all(has_vertex_colors ? 1 : 0.6), .roughness = 0.5};
}

std::array<float, 4> vertex_color_from_srgb(Color srgb) {
  const auto linear = [](double value) { return float(srgb_to_linear(to_fraction(value))); };
  return {linear(srgb.x), linear(srgb.y), linear(srgb.z), 1};
}

void transform_vertex(Mesh& mesh, size_t vertex, const Transform& transform) {
  mesh.positions[vertex] = transform.point(mesh.positions[vertex].as<double>()).as<float>();
  if (!mesh.normals.empty()) mesh.normals[vertex] = transform.normal(mesh.normals[vertex].as<double>()).as<float>();
  if (mesh.tangents.empty()) return;
  auto& [x, y, z, sign] = mesh.tangents[vertex];
  const Vec3f tangent = normalize(transform.vector({x, y, z})).as<float>();
  mesh.tangents[vertex] = {tangent.x, tangent.y, tangent.z, transform.determinant() < 0 ? -sign : sign};
}

void clean_attributes(Mesh& mesh) {
  for (Vec3f& normal : mesh.normals) {
    const Vec3 unit = normalize(normal.as<double>());
    normal = is_finite(unit) ? unit.as<float>() : Vec3f{};
  }
  zero_unless_finite(mesh.tangents);
  zero_unless_finite(mesh.colors);
  for (auto& uvs : mesh.uvs) zero_unless_finite(uvs);
}

void add_in_place(Scene& scene, Mesh mesh) {
  clean_attributes(mesh);
  scene.instances.push_back({.mesh = uint32_t(scene.meshes.size())});
  scene.meshes.push_back(std::move(mesh));
}

Scene scene_of(Mesh mesh, UpAxis up) {
  Scene scene{.up = up, .materials = {default_material(!mesh.colors.empty())}};
  add_in_place(scene, std::move(mesh));
  return scene;
}

}  // namespace raykiln
