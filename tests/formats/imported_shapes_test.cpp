#include "formats/imported/shapes.h"

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

Scene scene_with(const Material& material) { return {.materials = {material}, .textures = {checker_texture()}}; }

Material checkered() {
  Material material;
  material.texture(TextureSlot::color).texture = 0;
  return material;
}

struct WorldFace {
  Vec3 center, area;  // toward the front
};

std::vector<WorldFace> world_faces(const Scene& scene) {
  std::vector<WorldFace> faces;
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshes[instance.mesh];
    const auto point = [&](uint32_t i) { return instance.transform.point(mesh.positions[i].as<double>()); };
    const double half = std::copysign(0.5, instance.transform.determinant());
    for (const auto& [a, b, c] : mesh.triangles)
      faces.push_back({(point(a) + point(b) + point(c)) / 3, cross(point(b) - point(a), point(c) - point(a)) * half});
  }
  return faces;
}

template <class Shape>
double mesh_area(const Shape& shape) {
  Scene scene = scene_with({});
  add_shape(scene, shape, {});
  double area = 0;
  for (const WorldFace& face : world_faces(scene)) area += length(face.area);
  return area;
}

}  // namespace

TEST_CASE("imported shapes stay analytic where that looks the same") {
  Scene scene = scene_with({});
  const ShapePlacement turned{translation({1, 2, 3}) * rotation({1, 0, 0}, pi / 2) * scaling({-2, 2, 2})};
  add_shape(scene, SpherePart{}, turned);
  add_shape(scene, DiscPart{.radius = 3, .height = 1}, turned);
  add_shape(scene, TubePart{.z_min = -1, .z_max = 2}, turned);
  add_shape(scene, Rectangle{}, turned);
  CHECK(scene.meshes.empty());
  CHECK((is_near(scene.spheres.at(0).center, {1, 2, 3}) && scene.spheres[0].radius == 2));
  CHECK((is_near(scene.discs.at(0).center, {1, 0, 3}) && is_near(scene.discs[0].normal, {0, -1, 0})));
  CHECK((is_near(scene.cylinders.at(0).from, {1, 4, 3}) && is_near(scene.cylinders[0].to, {1, -2, 3})));
  CHECK(is_near(cross(scene.quads.at(0).edge_u, scene.quads[0].edge_v), {0, -16, 0}));
}

TEST_CASE("a sphere that shines inward stays a sphere") {
  Scene scene = scene_with({.emission = Color::all(1), .emitting_side = Side::front});
  add_shape(scene, SpherePart{}, {.flips_faces = true});
  CHECK(scene.materials.at(scene.spheres.at(0).material).emitting_side == Side::back);
  CHECK(scene.materials[0].emitting_side == Side::front);
}

TEST_CASE("an imported mesh keeps its front through a mirror and turns it when told") {
  const double mirror = GENERATE(1, -1);
  const bool flips = GENERATE(false, true);
  Scene scene = scene_with(checkered());
  const ShapePlacement placement{.to_world = scaling({mirror, 2, 3}), .flips_faces = flips};
  add_shape(scene, SpherePart{}, placement);
  add_shape(scene, TubePart{}, placement);
  add_shape(scene, DiscPart{.height = 1}, placement);
  add_shape(scene, Rectangle{},
            {.to_world = translation({0, 0, 1}) * scaling({mirror, 1, 1 - mirror}), .flips_faces = flips});
  REQUIRE((scene.instances.size() == 4 && is_valid(scene)));
  CHECK(std::ranges::all_of(world_faces(scene),
                            [&](WorldFace face) { return (dot(face.center, face.area) < 0) == flips; }));
}

TEST_CASE("parts of imported shapes have the right areas") {
  CHECK(std::abs(mesh_area(SpherePart{2, -1, 2, 90}) / (3 * pi) - 1) < 1e-3);
  CHECK(std::abs(mesh_area(DiscPart{2, 1, 0, 180}) / (1.5 * pi) - 1) < 1e-3);
  CHECK(std::abs(mesh_area(TubePart{2, 1, 4, 270}) / (9 * pi) - 1) < 1e-3);
  CHECK(mesh_area(SpherePart{.radius = 0}) == 0);
}

TEST_CASE("an imported shape's tangents follow the other renderer's UVs") {
  Scene scene = scene_with(checkered());
  add_shape(scene, DiscPart{}, {.uv_transform = {0, -1, 1, 1, 0, 0}});
  const Mesh& mesh = scene.meshes.at(0);
  bool is_radial = true;
  for (size_t i = 0; i < mesh.positions.size(); i++) {
    const auto [x, y, z, sign] = mesh.tangents[i];
    is_radial &= is_near(mesh.positions[i].as<double>(), Vec3{x, y, z} * mesh.uvs[0][i][0]) && sign == -1;
  }
  CHECK(is_radial);
}

TEST_CASE("imported shapes that differ only in their places share a mesh") {
  Scene scene = scene_with(checkered());
  for (int i = 1; i <= 100; i++) {
    add_shape(scene, SpherePart{double(i), -double(i), double(i)}, {translation({0, 0, 3.0 * i})});
    add_shape(scene, SpherePart{.sweep = 359.5}, {});
  }
  CHECK((scene.meshes.size() == 2 && scene.instances.size() == 200));
}
