#include "formats/gltf_support.h"
#include "formats/sequence_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Keyframes at 1 and 3 seconds, whose values are the next accessor.
GltfFile& animate(GltfFile& file, const std::string& path, const std::string& interpolation, int node = 0) {
  file.add_floats("SCALAR", 2, {1, 3});
  file.set("/animations/0",
           concat(R"({"name": "Walk", "channels": [{"sampler": 0, "target": {"node": )", node, R"(, "path": ")", path,
                  R"("}}], "samplers": [{"input": 1, "output": 2, "interpolation": ")", interpolation, "\"}]}"));
  return file;
}

// Where the vertex at (2, 0, 0) is, at two frames a second.
Vec3 vertex_at(const GltfFile& file, int frame) {
  const Scene scene = InputFile("a.glb", file.glb()).scene(concat("fps 2 frames ", frame));
  const Instance& instance = scene.instances.at(0);
  return instance.transform.point(scene.meshes[instance.mesh].positions[1].as<double>());
}

}  // namespace

TEST_CASE("an animation has frames from time 0 to its last keyframe and plays only when asked") {
  GltfFile file;
  animate(file, "translation", "LINEAR").add_floats("VEC3", 2, {0, 4, 0, 0, 8, 0});
  const InputFile input("a.glb", file.glb());
  CHECK(input.sequence("frames all").frames().size() == 73);
  CHECK(input.sequence("frames last fps 2 animation Walk").frames()[0] == 6);
  CHECK(bounds(input.scene()).lower.y == 0);
  CHECK(bounds(input.scene("animation 0")).lower.y == 4);
  CHECK(contains(input.error("animation Walks"), "did you mean \"Walk\""));
  CHECK(is_near(vertex_at(file, 0), {2, 4, 0}));
  CHECK(is_near(vertex_at(file, 3), {2, 5, 0}));
  CHECK(is_near(vertex_at(file, 6), {2, 8, 0}));
}

TEST_CASE("a step holds until the next keyframe") {
  GltfFile file;
  animate(file, "scale", "STEP").add_floats("VEC3", 2, {2, 2, 2, 3, 3, 3});
  CHECK(is_near(vertex_at(file, 5), {4, 0, 0}));
  CHECK(is_near(vertex_at(file, 6), {6, 0, 0}));
}

TEST_CASE("a rotation turns evenly and the short way round") {
  GltfFile file;
  animate(file, "rotation", "LINEAR").add_floats("VEC4", 2, {0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f});
  CHECK(is_near(vertex_at(file, 3), {std::sqrt(3), 1, 0}));
}

TEST_CASE("a cubic spline follows its tangents") {
  // y = (time - 1) cubed + (time - 1), with tangents that must not be used at the outer ends.
  GltfFile file;
  animate(file, "translation", "CUBICSPLINE")
      .add_floats("VEC3", 6, {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 9, 9, 9});
  CHECK(is_near(vertex_at(file, 3), {2, 0.625, 0}));
  CHECK(is_near(vertex_at(file, 6), {2, 10, 0}));
}

TEST_CASE("morph weights are animated") {
  GltfFile file;
  animate(file, "weights", "LINEAR").add_floats("SCALAR", 4, {0, 0, 1, 3});
  file.set_in_primitive("/targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
  CHECK(is_near(vertex_at(file, 4), {6, 0, 0}));
}

TEST_CASE("a skin and a camera and a light follow an animated node") {
  GltfFile file;
  animate(file, "translation", "LINEAR", 1).add_floats("VEC3", 2, {0, 0, 0, 0, 0, 8});
  file.add_accessor("VEC4", 3, 5121, std::string(12, '\0'));
  file.add_floats("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  file.set_in_primitive("/attributes", R"({"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4})");
  file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  file.set("/scenes/0/nodes", "[0, 1]");
  file.set("/skins", R"([{"joints": [1]}])");
  file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
  file.set("/extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
  CHECK(is_near(vertex_at(file, 4), {2, 0, 4}));
  const Shot loaded = InputFile("a.glb", file.glb()).sequence("fps 2 frames all").load(4);
  CHECK(is_near(loaded.view.camera.position, {0, 0, 4}));
  CHECK(is_near(loaded.world->scene.lights.at(0).position, {0, 0, 4}));
}

TEST_CASE("a broken animation is an error only when it plays") {
  GltfFile file;
  animate(file, "translation", "CUBICSPLINE").add_floats("VEC3", 2, {0, 0, 0, 0, 0, 8});
  const InputFile input("a.glb", file.glb());
  CHECK(triangle_count(input.scene()) == 1);
  CHECK(contains(input.error("frames 0"), "a.glb: animation sampler 0 does not have a value for each time"));
}
