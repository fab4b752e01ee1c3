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

void clean_attributes(Mesh& mesh) {
  for (Vec3f& normal : mesh.normals) {
    const Vec3 unit = normalize(normal.as<double>());
    normal = is_finite(unit) ? unit.as<float>() : Vec3f{};
  }
  zero_unless_finite(mesh.tangents);
  zero_unless_finite(mesh.colors);
  for (auto& uvs : mesh.uvs) zero_unless_finite(uvs);
}

void add_at(Scene& scene, Mesh mesh, Vec3 origin) {
  clean_attributes(mesh);
  scene.instances.push_back({.mesh = uint32_t(scene.meshes.size()), .transform = translation(origin)});
  scene.meshes.push_back(std::move(mesh));
}

Scene scene_of(Mesh mesh, UpAxis up, Vec3 origin) {
  Scene scene{.up = up, .materials = {default_material(!mesh.colors.empty())}};
  add_at(scene, std::move(mesh), origin);
  return scene;
}

}  // namespace raykiln
