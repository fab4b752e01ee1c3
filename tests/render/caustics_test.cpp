#include "core/text.h"
#include "render/hard_light.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Just under the point light.
const std::string solid_pane = R"(, {"type": "mesh", "file": "cube.obj", "material": {"type": "glass"},
                                     "transform": {"scale": [3, 0.01, 3], "translate": [2, 2.2, 0]}})";

double brightness(const Rendered& render) { return mean(mean_color(render.image)); }

// What the caster sends on to the floor, and so to the camera: all light of three segments that a black caster lacks.
double caustic_of(HardLight scene, const std::string& flags) {
  const double with = brightness(render_hard_light(scene, flags));
  scene.caster = R"({"color": 0})";
  return with - brightness(render_hard_light(scene, flags));
}

}  // namespace

TEST_CASE("photons from every kind of light bring what paths find off glossy metal", "[slow]") {
  const std::string lit = GENERATE("point", "spot", "sun", "sphere", "quad", "mesh", "map");
  const HardLight scene{lit};
  CAPTURE(scene.lit);
  // The caster is out of view.
  const std::string view = "--look-from 1.5,2,0 --look-at 1.5,0,0.01 --fov 30 --max-depth 3 --guiding off --caustics ";
  CHECK(render_hard_light(scene, view + "on --spp 4").stats.number("photons") > 0);
  CHECK(caustic_of(scene, view + "on --spp 256") == Approx(caustic_of(scene, view + "off --spp 2048")).epsilon(0.06));
}

TEST_CASE("photons through glass agree with paths under a broad lamp", "[slow]") {
  const std::string caster =
      GENERATE(R"({"type": "glass"})", R"({"type": "glass", "roughness": 0.3, "absorption": [0, 1, 2]})");
  const HardLight scene{"quad", caster};
  const std::string view = "--look-from -1,1.5,0.4 --look-at -1,0,0.3 --fov 40 --guiding off ";
  const Color traced = mean_color(render_hard_light(scene, view + "--caustics off --spp 4096").image);
  CHECK(relative_error(mean_color(render_hard_light(scene, view + "--caustics on --spp 256").image), traced) < 0.03);
}

TEST_CASE("a point light shines through a solid pane by default") {
  const HardLight bare{.caster = R"({"color": 0})"};
  HardLight glazed = bare;
  glazed.more_objects = solid_pane;
  const std::string view = "--look-from 2,2,0 --look-at 2,0,0.01 --fov 20 --max-depth 4";
  CHECK(brightness(render_hard_light(glazed, view)) ==
        Approx(0.96 * 0.96 * brightness(render_hard_light(bare, view))).epsilon(0.02));
  CHECK(brightness(render_hard_light(glazed, view + " --caustics off")) < 1e-6);
}

TEST_CASE("polished metal shows a point light that shines through a pane") {
  const std::string floor = R"(, {"type": "quad", "corner": [1, 0.01, -1], "edge_u": [0, 0, 2], "edge_v": [2, 0, 0],
                                  "material": {"type": "pbr", "color": 1, "metallic": 1, "roughness": 0.3}})";
  const std::string view = "--look-from 2,2,0 --look-at 2,0,0.01 --fov 10 --max-depth 4";
  const double bare = brightness(render_hard_light({"point", R"({"color": 0})", floor}, view));
  CHECK(brightness(render_hard_light({"point", R"({"color": 0})", floor + solid_pane}, view)) ==
        Approx(0.96 * 0.96 * bare).epsilon(0.03));
}

TEST_CASE("a caustic does not leak through a wall") {
  const HardLight scene{"sun", R"({"type": "glass"})", sealed_room};
  const Rendered inside = render_hard_light(scene, view_in_sealed_room + " --caustics on --size 12x9");
  CHECK(inside.stats.number("photons") > 0);
  CHECK(brightness(inside) < 1e-4);
}

TEST_CASE("a scene without casters gets no photons") {
  CHECK(render_hard_light({.caster = R"({"color": 0.5})"}, "--spp 4").stats.number("photons") == 0);
}

TEST_CASE("water-caustic has the light of its reference under the water", "[slow]") {
  const auto folder = data_path("scenes/mitsuba/water-caustic");
  SKIP_UNLESS(std::filesystem::exists(folder), "the public scenes are not there");
  const Image image = render_file(folder / "scene.xml", "--size 32x32 --spp 64").image;
  constexpr double in_tungsten = 0.1262;
  CHECK(mean(mean_color(image, {2, 16, 28, 16})) == Approx(in_tungsten).epsilon(0.08));
}
