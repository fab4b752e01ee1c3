#include "staging/load.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

LoadedScene load(std::string_view text, const std::vector<std::string>& assignments = {}) {
  LoadOptions options;
  options.assignments = assignments;
  return load_scene(TempFolder().write("scène 1.JSON", text), options);
}

void check_refusal(std::string_view text, const std::vector<std::string>& parts,
                   const std::vector<std::string>& assignments = {}) {
  const std::string message = error_message(ExitCode::input, [&] { load(text, assignments); });
  CAPTURE(text, message, parts);
  CHECK(contains(message, "scène 1.JSON"));
  for (const std::string& part : parts) CHECK(contains(message, part));
}

std::string sphere_with(std::string_view keys) {
  return concat(R"({"materials": {"gold": {}}, "objects": [{"type": "sphere", "center": [0, 0, 0], )", keys, "}]}");
}

constexpr const char* two_balls = R"({
  "materials": {"glass": {"type": "glass"}},
  "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": "glass"},
              {"type": "sphere", "name": "moon", "center": [3, 0, 0], "radius": 0.5}]})";

}  // namespace

TEST_CASE("a scene may have comments and a byte-order mark and CRLF") {
  const LoadedScene loaded = load("\xef\xbb\xbf// a note\r\n{\r\n\t\"background\": /* grey */ 0.5\r\n\r\n}");
  CHECK(loaded.scene.background.color == Color::all(0.5));
}

TEST_CASE("a scene's defaults are the documented ones") {
  const auto [scene, settings] = load(two_balls);
  CHECK(std::vector{settings.width, settings.height, settings.spp, settings.seed, settings.max_depth} ==
        std::vector<uint32_t>{1280, 720, 128, 0, 32});
  CHECK(settings.filter == Filter::gaussian);
  CHECK(scene.background.color == Color{});
  const Material &glass = scene.materials[scene.spheres[0].material],
                 &plain = scene.materials[scene.spheres[1].material];
  CHECK(glass.ior == 1.5);
  CHECK(glass.color == Color::all(1));
  CHECK(plain.type == MaterialType::diffuse);
  CHECK(plain.color == Color::all(0.8));
}

TEST_CASE("bad JSON is reported with its line") {
  check_refusal("", {"line 1"});
  check_refusal("{\n\"background\": 1\n\"objects\": []}", {"line 3"});
  check_refusal("{\r\n\"objects\": [\r\n1,]}", {"line 3, column 3"});
  check_refusal("{\n\"background\": NaN}", {"line 2"});
  check_refusal("{\n\n\"background\": 1e999}", {"line 3"});
  check_refusal("{}\n{}", {"line 2"});
  check_refusal(R"({"background": 1, "background": 2})", {"background", "twice"});
  check_refusal(std::string(100'000, '['), {"nested"});
  check_refusal("[]", {"an object"});
}

TEST_CASE("a wrong value is reported with its key") {
  check_refusal(R"({"camra": {}})", {"camra", "did you mean \"camera\""});
  check_refusal(R"({"version": 2, "novelty": 1})", {"version"});
  check_refusal(R"({"render": {"max-depth": 2}})", {"render.max-depth", "max_depth"});
  check_refusal(R"({"render": {"spp": 0}})", {"render.spp"});
  check_refusal(R"({"render": {"size": [64]}})", {"render.size"});
  check_refusal(R"({"background": [1, -1, 1]})", {"background"});
  check_refusal(R"({"camera": {"fov": 180}})", {"camera.fov"});
  check_refusal(R"({"camera": {"position": [0, 5, 0], "look_at": [0, 0, 0]}})", {"camera", "up vector"});
  check_refusal(R"({"camera": {"position": [1, 1, 1], "look_at": [1, 1, 1]}})", {"camera.look_at"});
  check_refusal(R"({"camera": {"up": [0, 0, 0]}})", {"camera.up"});
  check_refusal(R"({"objects": [{"type": "cube"}]})", {"objects[0].type", "sphere"});
  check_refusal(R"({"lights": [{"type": "point", "intensity": 1}]})", {"lights[0]", "position"});
  check_refusal(sphere_with(R"("radius": -1)"), {"objects[0].radius"});
  check_refusal(sphere_with(R"("radius": "1")"), {"objects[0].radius"});
  check_refusal(sphere_with(R"("radius": 1e200)"), {"objects[0].radius"});
  check_refusal(sphere_with(R"("radius": 1, "material": "glod")"), {"objects[0].material", "did you mean \"gold\""});
  check_refusal(sphere_with(R"("radius": 1, "material": {"color": [255, 0, 0]})"), {"material.color", "#rrggbb"});
  check_refusal(sphere_with(R"("radius": 1, "material": {"ior": 1.5})"), {"material.ior"});
}

TEST_CASE("an assignment changes or adds one value") {
  const auto [scene, settings] =
      load(two_balls, {"materials.glass.ior=1.33", "objects.0.center=1,2,3", "objects.moon.radius=2",
                       "objects.moon.material=glass", "background=#ff0000", "render.size=[8, 4]", "camera.fov=10"});
  CHECK(scene.materials[scene.spheres[1].material].ior == 1.33);
  CHECK(scene.spheres[0].center == Vec3{1, 2, 3});
  CHECK(scene.spheres[1].radius == 2);
  CHECK(scene.background.color == Color{1, 0, 0});
  CHECK(settings.height == 4);
  CHECK(scene.cameras.at(0).fov == 10);
}

TEST_CASE("an assignment to a path that leads nowhere is refused") {
  check_refusal(two_balls, {"did you mean \"glass\""}, {"materials.glas.ior=1.33"});
  check_refusal(two_balls, {"materials.glass.oir"}, {"materials.glass.oir=1.33"});
  check_refusal(two_balls, {"2 items"}, {"objects.2.radius=1"});
  check_refusal(two_balls, {"plain value"}, {"objects.0.radius.x=1"});
  check_refusal(two_balls, {"objects[0].radius"}, {"objects.0.radius=-1"});
  check_refusal(two_balls, {"nested"}, {"background=" + std::string(50'000, '[') + std::string(50'000, ']')});
  CHECK(contains(error_message(ExitCode::usage, [] { load("{}", {"background"}); }), "KEY=VALUE"));
}

TEST_CASE("a map's path is relative to the scene") {
  const TempFolder folder;
  const auto scene = folder.write("scenes/a.json", R"({"background": {"file": "maps/sky.hdr", "intensity": 3}})");
  CHECK(contains(error_message(ExitCode::input, [&] { load_scene(scene, {}); }), "scenes/maps/sky.hdr"));
  folder.write("scenes/maps/sky.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
  const Background background = load_scene(scene, {}).scene.background;
  CHECK(background.map.color(0) * background.color == Color::all(3));
}
