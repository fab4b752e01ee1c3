#include "staging/voxelize/voxelize.h"

#include <random>
#include <set>

#include "core/threads.h"
#include "formats/model.h"
#include "pack/shapes/voxels.h"
#include "support/catch.h"
#include "support/errors.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

Scene cube(const Transform& transform) {
  Mesh mesh;
  for (int i = 0; i < 8; i++) mesh.positions.push_back(Boxf{{}, Vec3f::all(1)}.corner(i));
  for (const uint32_t axis : {1, 2, 4})
    for (const uint32_t base : {0U, axis})
      for (const uint32_t other : {1, 2, 4})
        if (other != axis) mesh.triangles.push_back({base, base + other, base + 7 - axis});
  Scene scene = scene_of(mesh, UpAxis::y);
  scene.instances[0].transform = transform;
  return scene;
}

// In the plane z = 0, with u and v along x and y.
Scene textured_square(Texture texture) {
  Scene scene = scene_of({.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                          .uvs = {{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {}}},
                          .triangles = {{0, 1, 2}, {0, 2, 3}}},
                         UpAxis::y);
  scene.textures = {std::move(texture)};
  scene.materials[0].texture(TextureSlot::color).texture = 0;
  return scene;
}

// Whether the middle is connected to the outside by empty cells that share as little as a corner.
bool leaks(const VoxelModel& model) {
  std::vector<Cell> front{model.size / 2};
  std::set<uint64_t> seen;
  while (!front.empty()) {
    const Cell cell = front.back();
    front.pop_back();
    if (min_component(cell) < 0 || min_component(model.size - cell) <= 0) return true;
    if (!seen.insert(cell_key(cell)).second || model.entry_at(cell) != no_voxel) continue;
    for (int i = 0; i < 27; i++) front.push_back(cell + Cell{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
  }
  return false;
}

}  // namespace

TEST_CASE("a box is voxelized into its shell where it stood") {
  const VoxelModel model = voxelize(cube(translation({5, 6, 7}) * scaling({4, 2, 1})), 32).model;
  CHECK(model.size == Cell{32, 16, 8});
  CHECK(model.entries.size() == 32 * 16 * 8 - 30 * 14 * 6);
  CHECK(bounds(model, {}).lower == Vec3{5, 6, 7});
  CHECK(bounds(model, {}).upper == Vec3{9, 8, 8});
  CHECK(voxelize(cube({}), 1).model.entries.size() == 1);
}

TEST_CASE("a closed mesh stays closed as voxels") {
  for (const double angle : {1e-12, 0.3, pi / 4, 2.0})
    for (const Vec3 axis : {Vec3{0, 0, 1}, normalize(Vec3{1, 2, 3})})
      CHECK(!leaks(voxelize(cube(rotation(axis, angle)), 20).model));
  Scene open = cube({});
  open.meshes[0].triangles.pop_back();
  CHECK(leaks(voxelize(open, 20).model));
}

TEST_CASE("voxels take textures and vertex colours and cut-outs and emission") {
  Scene scene = textured_square({2, 1, {128, 255, 0, 255, 9, 9, 9, 0}});
  scene.materials[0].alpha_mode = AlphaMode::mask;
  scene.materials[0].emission = {2, 2, 2};
  scene.materials[0].texture(TextureSlot::emission).texture = 0;
  scene.meshes[0].colors.assign(4, {1, 0.5, 1, 1});
  const VoxelAsset asset = voxelize(scene, 8);
  CHECK(asset.model.entries.size() == 32);
  CHECK(asset.model.entry_at({4, 0, 0}) == no_voxel);
  const VoxelPaint paint = asset.model.palette.at(asset.model.entry_at({3, 7, 0}));
  CHECK(paint.color == (128 | 188 << 8));
  CHECK(asset.materials[paint.material].emission.y == Approx(2));
  CHECK(asset.materials[paint.material].emission.z == 0);
}

TEST_CASE("a noisy texture takes under three bytes a voxel on any number of threads") {
  constexpr uint32_t side = 320;
  Texture noise{side, side, std::vector<uint8_t>(4 * side * side)};
  std::ranges::generate(noise.rgba, std::mt19937(1));
  const Scene scene = textured_square(noise);
  const VoxelAsset asset = voxelize(scene, side);
  int worst = 0;
  for (int i = 0; i < int(side * side); i += 7) {
    const uint32_t color = asset.model.palette.at(asset.model.entry_at({i % int(side), i / int(side), 0})).color;
    for (int c = 0; c < 3; c++) worst = std::max(worst, std::abs(int(color >> 8 * c & 255) - noise.rgba[4 * i + c]));
  }
  CHECK(worst < 8);
  const VoxelInstance instance;
  const size_t words = pack_voxels({&asset.model, 1}, {&instance, 1}, asset.materials).pool.size();
  CHECK(4 * words <= 3 * asset.model.entries.size());

  const unsigned threads = thread_count();
  set_thread_count(threads + 3);
  const bool same = voxelize(scene, side).model.entries == asset.model.entries;
  set_thread_count(threads);
  CHECK(same);
}

TEST_CASE("voxelizing nothing or too much is refused") {
  CHECK(contains(error_message(ExitCode::input, [] { voxelize({}, 8); }), "no mesh"));
  CHECK(
      contains(error_message(ExitCode::input, [] { voxelize(cube({}), max_voxelize_resolution); }), "million voxels"));
}
