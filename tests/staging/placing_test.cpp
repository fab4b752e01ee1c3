#include "formats/sequence_support.h"
#include "staging/box_model.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr std::string_view high_triangle = "v 1 2 30\nv 2 2 30\nv 1 3 30\nf 1 2 3\n";

std::string warnings_of(const InputFile& file, std::string_view flags) {
  std::string warnings;
  LoadOptions options = with_flags(flags);
  options.warn = [&](const std::string& message) { warnings += message; };
  load_scene(file.path, options);
  return warnings;
}

}  // namespace

TEST_CASE("a mesh and atoms that are placed alike stay in register") {
  const std::string both = GENERATE("", R"(, "transform": {"scale": 2, "rotate": [10, 20, 30]})");
  const std::string atoms = GENERATE("", R"(, "up": "z")", R"(, "up": "y")");
  const InputFile file("a.json", R"({"objects": [{"type": "mesh", "file": "a.obj")" + both +
                                     R"(}, {"type": "particles", "file": "a.xyz")" + both + atoms + "}]}");
  file.folder.write("a.obj", high_triangle);
  file.folder.write("a.xyz", "1\n\nC 1 2 30\n");
  const Scene scene = file.scene(GENERATE("", "up z"));
  const ParticleSet& set = scene.particles.at(0);
  CHECK(
      is_near(set.origin + set.particles.at(0).center.as<double>(), scene.instances.at(0).transform.point({1, 2, 30})));
}

TEST_CASE("a model's lights are divided by 683 only where that leaves it lit") {
  const auto strength = [](std::initializer_list<std::pair<const char*, double>> lights) {
    BoxModel model;
    add_cube_on_floor(model);
    for (const auto& [type, intensity] : lights) model.add_light(type, intensity, {5, 12, 6});
    return load_scene(model.saved(), {}).scene.lights.at(0).strength.x;
  };
  CHECK(strength({{"point", 400}}) == 400);
  CHECK(strength({{"point", 401}}) == 401);
  CHECK(strength({{"point", 683'000}}) == 1000);
  CHECK(strength({{"directional", 1366}}) == 2);
  CHECK(strength({{"directional", 3}, {"point", 683'000}}) == 3);
  for (double candela = 400; candela < 1e6; candela *= 1.5) CHECK(strength({{"point", candela}}) > 50);
}

TEST_CASE("a bare model with nothing to draw is refused") {
  GltfFile empty;
  empty.set("/nodes/0", "{}");
  CHECK(contains(InputFile("a.glb", empty.glb()).error(""), "it has no triangles"));
}

TEST_CASE("the colour flag paints a model") {
  const Scene scene = InputFile("a.obj", high_triangle).scene("color 1,0,0.5");
  CHECK(scene.materials.at(material_of(scene, scene.instances.at(0))).color == Color{1, 0, 0.5});
}

TEST_CASE("a flag that has no effect says so") {
  const InputFile file("a.obj", high_triangle);
  for (const std::string flag :
       {"radius 2", "color O=1", "color-by x", "select x<1", "box on", "animation Run", "fps 30", "focus-distance 3",
        "env-rotation 30 env 1", "env-intensity 2 env 0", "splat on filter box"})
    CHECK(contains(warnings_of(file, flag), "--" + flag.substr(0, flag.find(' ')) + " does nothing, since"));
  CHECK(warnings_of(file, "color 1 focus-distance 3 aperture 1 env-rotation 30 voxelize 4").empty());
}

TEST_CASE("a scene's own asset root bounds its topology") {
  const TempFolder folder;
  folder.write("a.xyz", "1\n\nC 0 0 0\n");
  const auto scene = folder.write("root/a.json", R"({"render": {"asset_root": ".", "topology": "../a.xyz"}})");
  CHECK(contains(error_message(ExitCode::input, [&] { load_scene(scene, {}); }), "is not below the --asset-root"));
}

TEST_CASE("the asset root bounds the files that a scene names") {
  const TempFolder folder;
  folder.write("outside/a.obj", high_triangle);
  const std::string name = GENERATE("../../outside/a.obj", "../../outside/*.obj", "link.obj");
  const auto scene = folder.write("root/scenes/a.json", R"({"objects": [{"type": "mesh", "file": ")" + name + "\"}]}");
  std::filesystem::create_symlink(folder / "outside/a.obj", folder / "root/scenes/link.obj");
  const auto load_below = [&](const char* root) {
    return load_scene(scene, with_flags("asset-root " + (folder / root).string())).scene;
  };
  CHECK(triangle_count(load_scene(scene, {}).scene) == 1);
  CHECK(triangle_count(load_below(".")) == 1);
  CHECK(contains(error_message(ExitCode::input, [&] { load_below("root"); }), "is not below the --asset-root"));
}
