#include <functional>

#include "film/identity.h"
#include "formats/model_support.h"
#include "formats/sequence_support.h"
#include "staging/voxel_view.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// A square of side 2, and a file of two voxels.
struct Files {
  Files() {
    folder.write("square.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
    const auto ints = [](std::initializer_list<int32_t> values) { return bytes_of(values); };
    folder.write("pair.vox", "VOX " + ints({150}) + "MAIN" + ints({0, 48}) + "SIZE" + ints({12, 0, 1, 1, 3}) + "XYZI" +
                                 ints({12, 0, 2, 0x01000000, 0x02020000}));
  }

  Scene load(const std::string& objects, const LoadOptions& options = {}) const {
    return load_scene(folder.write("scene.json", concat(R"({"objects": [)", objects, "]}")), options).scene;
  }
  std::string error(const std::string& objects) const {
    return error_message(ExitCode::input, [&] { load(objects); });
  }

  TempFolder folder;
};

}  // namespace

TEST_CASE("voxel objects are placed like meshes and share their models") {
  const Scene scene = Files().load(R"({"type": "voxels", "file": "pair.vox"},
      {"type": "voxels", "file": "square.obj", "voxelize": 4},
      {"type": "mesh", "file": "square.obj"},
      {"type": "voxels", "file": "pair.vox", "up": "y", "material": {"type": "glass"}, "transform": {"scale": 2}})");
  CHECK(scene.voxel_models.size() == 2);
  CHECK(voxel_count(scene) == 2 + 16 + 2);
  CHECK(triangle_count(scene) == 2);
  const std::vector<Box> boxes = lattice_bounds(scene);
  CHECK(is_near(boxes.at(0).size(), {1, 3, 1}));
  CHECK(is_near(boxes.at(1).size(), {2, 2, 0.5}));
  CHECK(is_near(boxes.at(2).size(), {2, 2, 6}));
  CHECK(scene.materials.at(scene.voxel_instances[2].material.value()).type == MaterialType::glass);
  CHECK(scene.materials.at(scene.voxel_models[1].palette[0].material).color == default_material(false).color);
}

TEST_CASE("a flag for voxelizing beats an object's key which beats the render block") {
  const Files files;
  const char* objects =
      R"({"type": "voxels", "file": "square.obj", "voxelize": 4}, {"type": "mesh", "file": "square.obj"})";
  CHECK(voxel_count(files.load(objects, {.assignments = {"render.voxelize=3"}})) == 16 + 9);
  CHECK(voxel_count(files.load(objects, with_flags("voxelize 5"))) == 25 + 25);
  CHECK(voxel_count(load_scene(files.folder / "square.obj", with_flags("voxelize 5")).scene) == 25);
}

TEST_CASE("a wrong voxel object is explained") {
  const Files files;
  CHECK(contains(files.error(R"({"type": "mesh", "file": "pair.vox"})"), "of the type \"voxels\""));
  CHECK(contains(files.error(R"({"type": "voxels", "file": "square.obj"})"), "needs \"voxelize\""));
  CHECK(contains(files.error(R"({"type": "voxels", "file": "square.obj", "voxelize": 2.5})"), "whole number"));
  CHECK(contains(files.error(R"({"type": "voxels", "file": "pair.vox", "voxelize": 2})"), "only for meshes"));
}

TEST_CASE("the identity of a picture follows its voxels") {
  Scene scene = Files().load(R"({"type": "voxels", "file": "pair.vox"})");
  const Identity before = identify(shot_of(scene, {}));
  std::swap(scene.voxel_models[0].entries[0], scene.voxel_models[0].entries[1]);
  CHECK(describe_difference(before, identify(shot_of(scene, {}))) == "the scenes' objects differ");
}

TEST_CASE("a room of voxels is seen from its open sides") {
  const auto azimuth = [](const std::function<bool(Cell)>& is_filled) {
    VoxelCanvas canvas;
    for (int i = 0; i < 8000; i++)
      if (const Cell cell{i % 20, i / 20 % 20, i / 400}; is_filled(cell)) canvas.set(cell, 0);
    const auto view = view_into_room(canvas.to_model({{}}));
    return view ? (*view)[0] : 0;
  };
  CHECK(azimuth([](Cell c) { return c.z == 0 || c.y == 0 || c.x == 19; }) == 210);
  CHECK(azimuth([](Cell c) { return c.z == 0 || c.y == 0 || c.x == 0; }) == 150);
  CHECK(azimuth([](Cell c) { return c.z == 0 || c.y == 19 || c.x == 19; }) == 330);
  CHECK(azimuth([](Cell c) { return c.z == 0 || c.y == 19 || c.x == 0; }) == 0);
  CHECK(azimuth([](Cell c) { return c.y == 0 || c.x == 19; }) == 0);
  CHECK(azimuth([](Cell) { return true; }) == 0);
}
