#include "scene/voxels.h"

#include <functional>

#include "render/render.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

enum Paint : VoxelEntry { grey, orange, lamp, glass, other_glass, metal };
using Filling = std::function<VoxelEntry(Cell)>;

void for_each_cell(int side, const std::function<void(Cell)>& visit) {
  for (int i = 0; i < side * side * side; i++) visit({i % side, i / side % side, i / side / side});
}

Scene voxel_scene(int side, const Filling& filling) {
  VoxelCanvas canvas;
  for_each_cell(side, [&](Cell cell) {
    if (const VoxelEntry entry = filling(cell); entry != no_voxel) canvas.set(cell, entry);
  });
  const Material clear{.type = MaterialType::glass, .color = Color::all(1)};
  Scene scene = scene_of(
      {canvas.to_model({{0xc0c0c0, 0}, {0x2080f0, 0}, {0x808080, 1}, {0xffffff, 2}, {0xffffff, 3}, {0x40c0f0, 4}}),
       {{.color = Color::all(1)},
        {.emission = {3, 2, 1}},
        clear,
        clear,
        {.type = MaterialType::pbr, .roughness = 0.5, .metallic = 1}}},
      UpAxis::y);
  const Vec3 middle = Vec3::all(side / 2.0);
  scene.cameras = {{.position = middle + Vec3{0.9, 1.1, 1.7} * side, .look_at = middle}};
  scene.background.color = {0.2, 0.3, 0.5};
  return scene;
}

// A floor, and on it a lamp of two rectangles a side, a block of glass and a pillar.
VoxelEntry lamp_and_glass(Cell c) {
  if (c.y == 0) return (c.x + c.z) % 2 == 0 ? grey : orange;
  if (c.x < 2 && c.z == 1 && c.y < 3 + c.x) return lamp;
  if (c.x >= 3 && c.z >= 3 && c.y >= 2 && c.y < 4) return (c.x + c.y + c.z) % 2 == 0 ? glass : other_glass;
  return c.x == 4 && c.z == 0 ? VoxelEntry(metal) : no_voxel;
}

// Two triangles for each side of a voxel that meets air.
Scene with_meshes_for_voxels(Scene scene, int side) {
  const VoxelModel& model = scene.voxel_models[0];
  for (const VoxelPaint& paint : model.palette) {
    Material material = scene.materials[paint.material];
    for (int channel = 0; channel < 3; channel++)
      material.color[channel] *= srgb_to_linear((paint.color >> 8 * channel & 255) / 255.0);
    scene.meshes.push_back({.material = uint32_t(scene.materials.size())});
    scene.materials.push_back(material);
  }
  for_each_cell(side, [&](Cell cell) {
    for (int face = 0; face < 6 && model.entry_at(cell) != no_voxel; face++) {
      Cell out, u, v;
      out[face / 2] = face % 2 * 2 - 1, u[(face / 2 + 1) % 3] = 1, v[(face / 2 + 2) % 3] = 1;
      if (model.entry_at(cell + out) != no_voxel) continue;
      if (face % 2 == 0) std::swap(u, v);
      Mesh& mesh = scene.meshes[model.entry_at(cell)];
      const auto first = uint32_t(mesh.positions.size());
      for (const Cell step : {Cell{}, u, u + v, v})
        mesh.positions.push_back((cell + max(out, Cell{}) + step).as<float>());
      mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    }
  });
  for (uint32_t mesh = 0; mesh < scene.meshes.size(); mesh++)
    scene.instances.push_back({mesh, scene.voxel_instances[0].transform});
  scene.voxel_models[0] = {};  // an empty model, so that both scenes have the same kernels
  return scene;
}

// Voxels and meshes share one program in these tests, since every scene has both.
Image picture(Scene scene, Settings settings = {}) {
  if (scene.instances.empty()) {
    scene.instances.push_back({});
    scene.meshes.push_back({.positions = {{0, -90, 0}, {0.01F, -90, 0}, {0, -90, 0.01F}}, .triangles = {{0, 1, 2}}});
  }
  settings.width = 24, settings.height = 16, settings.spp = 1024;
  return develop(PlainRenderer(test_device().info()).render(std::move(scene), settings).film);
}

// It mirrors and shears, about a point near the middle of a small model.
Transform crooked() {
  return translation(Vec3::all(2.6)) * rotation(normalize(Vec3{1, 5, 2}), 0.4) * scaling({-1.2, 0.7, 0.9}) *
         rotation({0, 1, 0}, 0.3) * translation(Vec3::all(-2.5));
}

}  // namespace

TEST_CASE("a closed room of voxels leaks no light", "[slow]") {
  // Its walls meet only at edges.
  Scene scene = voxel_scene(
      7, [](Cell c) { return (c.x % 6 == 0) + (c.y % 6 == 0) + (c.z % 6 == 0) == 1 ? VoxelEntry(grey) : no_voxel; });
  scene.voxel_instances[0].transform = GENERATE(Transform{}, crooked());
  scene.background.color = Color::all(1000);
  scene.lights = {
      {.position = {3, 12, 3}, .strength = Color::all(1e5)},
      {.type = LightType::directional, .direction = normalize(Vec3{1, -1, 0}), .strength = Color::all(1e3)}};
  const Vec3 middle = scene.voxel_instances[0].transform.point(Vec3::all(3.5));
  scene.cameras = {{.position = middle, .look_at = middle - Vec3::all(1), .fov = 100}};
  CHECK(largest_difference(picture(scene), Color{}) == 0);
  scene.cameras[0].position = {3, 20, 4};
  CHECK(mean(mean_color(picture(scene))) > 100);
}

TEST_CASE("voxels look like their cubes given as a mesh under any transform", "[slow]") {
  Scene scene = voxel_scene(5, lamp_and_glass);
  scene.voxel_instances[0].transform = GENERATE(Transform{}, crooked());
  scene.spheres = {{{2.5, 2, 1}, 0.7, 4}};
  const Image voxels = picture(scene), cubes = picture(with_meshes_for_voxels(scene, 5));
  CHECK(relative_difference(voxels, cubes) < 0.015);
  CHECK(relative_error(mean_color(voxels), mean_color(cubes)) < 0.004);
}

TEST_CASE("sRGB 128 as a palette entry reflects as much as a texel of 128", "[slow]") {
  Scene scene = voxel_scene(1, [](Cell) { return grey; });
  scene.voxel_models[0].palette[grey].color = 0x808080;
  scene.background.color = Color::all(1);
  scene.cameras[0].ortho_height = 0.2;
  CHECK(relative_error(mean_color(picture(scene)), Color::all(0.21586)) < 1e-3);
}

TEST_CASE("touching glass voxels are one body", "[slow]") {
  Scene whole = voxel_scene(1, [](Cell) { return glass; });
  Scene pieces = voxel_scene(6, [](Cell c) { return (c.x + c.y + c.z) % 2 == 0 ? glass : other_glass; });
  whole.voxel_instances[0].transform = scaling(Vec3::all(6));
  whole.cameras = pieces.cameras;
  whole.quads = pieces.quads = {{{-2, -1, -2}, {6, 0, 0}, {0, 0, 6}, 1}};
  CHECK(relative_difference(picture(pieces), picture(whole)) < 0.003);
}

TEST_CASE("glass voxels absorb in a scene without meshes", "[slow]") {
  Scene scene = voxel_scene(2, [](Cell) { return glass; });
  scene.materials[2].ior = 1, scene.materials[2].absorption = {0, 0.5, 1};
  scene.background.color = Color::all(1);
  scene.cameras = {{.position = {1, 1, 5}, .look_at = {1, 1, 0}, .ortho_height = 1}};
  const Image image = develop(PlainRenderer(test_device().info()).render(scene, {.width = 2, .height = 2}).film);
  CHECK(relative_error(mean_color(image), {1, std::exp(-1), std::exp(-2)}) < 0.05);
}

TEST_CASE("glowing voxels give the same picture with and without light sampling", "[slow]") {
  Scene scene = voxel_scene(5, lamp_and_glass);
  scene.background = {};
  scene.voxel_instances.push_back({0, translation({-4, 0, -3}) * crooked()});
  scene.voxel_instances.push_back({0, translation({6, 1, 0}) * scaling(Vec3::all(0.3)), 1});
  // Seen directly, the lamps would drown what they light.
  const Image direct = picture(scene, {.max_depth = 1});
  const Color sampled = mean_color(picture(scene)) - mean_color(direct);
  CHECK(mean(sampled) > 0.01);
  CHECK(relative_error(sampled, mean_color(picture(scene, {.light_sampling = false})) - mean_color(direct)) < 0.015);
}

TEST_CASE("voxels look the same beside particles and meshes in a grid and in a list", "[slow]") {
  Scene scene = voxel_scene(5, lamp_and_glass);
  scene.particles = {
      {.particles = {{{1, 2, 4}, 0.8F}, {{3, 2, 1}, 0.6F}}, .colors = {0xff0000, 0x00ff00}, .material = 1}};
  CHECK(relative_difference(picture(scene, {.accel = Accel::grid}), picture(scene, {.accel = Accel::list})) < 0.003);
}
