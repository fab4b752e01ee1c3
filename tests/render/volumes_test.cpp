// Participating media against their known results. The scenes share their features, so that they share their kernels.
#include <random>

#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

struct Haze {
  std::string objects;  // each with a comma after it
  std::string keys = R"("background": 1)";
  double lamp = 1e-9;  // the intensity of a point light at (0, 2, 0)
};

// A thin beam down the z axis from z = 10. The last objects lie far to the side.
Rendered render_haze(const Haze& haze, const std::string& flags = {}) {
  return render_json(
      concat(R"({"camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "ortho_height": 0.01},
    "render": {"size": [8, 8], "spp": 4096, "caustics": "off", "guiding": "off"}, )",
             haze.keys, R"(, "lights": [{"type": "point", "position": [0, 2, 0], "intensity": )", haze.lamp, R"(}],
    "objects": [)",
             haze.objects, R"(
    {"type": "quad", "corner": [90, 0, 0], "edge_u": [0.01, 0, 0], "edge_v": [0, 0.01, 0], "material": {"type": "pbr", "diffuse_transmission": 1}},
    {"type": "sphere", "center": [90, 1, 0], "radius": 0.01, "material": {"color": 0, "emission": 1e-9}},
    {"type": "sphere", "center": [90, 2, 0], "radius": 0.01,
     "material": {"type": "invisible", "medium": {"absorption": 1, "density": {"size": [1, 1, 1], "values": [1]}}}}]})"),
      flags);
}

Color haze_color(const Haze& haze, const std::string& flags = {}) { return mean_color(render_haze(haze, flags).image); }

std::string filled_ball(double z, double radius, std::string_view type, std::string_view medium) {
  return concat(R"({"type": "sphere", "center": [0, 0, )", z, R"(], "radius": )", radius, R"(, "material": {"type": )",
                type, R"(, "medium": {)", medium, "}}},");
}
std::string haze_ball(std::string_view medium) { return filled_ball(0, 1, R"("invisible")", medium); }

// It fills a cube of side 2 about (0, 0, z).
std::string cube_of(std::string_view key, std::string_view samples, double z = 0) {
  return concat('"', key, R"(": {)", samples, R"(, "transform": {"scale": 2, "translate": [-1, -1, )", z - 1, "]}}");
}

std::string free_volume(std::string_view coefficients, std::string_view samples, double z = 0) {
  return concat(R"({"type": "volume", "medium": {)", coefficients, ", ", cube_of("density", samples, z), "}},");
}

// Its mean is 1.
const std::string ramp =
    R"("size": [1, 1, 20], "values": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2, 0.6, 1, 1.4, 1.8, 2.2, 2.6, 3, 3.4, 3.8])";

std::string speckles(unsigned seed) {
  std::mt19937 random(seed);
  std::string text = R"("size": [12, 12, 12], "values": [1)";
  for (int i = 1; i < 12 * 12 * 12; i++) text += concat(", ", square(random() % 5) / 6.0);
  return text + "]";
}

std::string fog_in_box(std::string_view medium) {
  return concat(R"("fog": {)", medium, R"(, "box": [[-3, -3, -1], [3, 3, 1]]})");
}

const std::string tinted_absorption = R"("absorption": [0, 0.25, 0.5])";
Color beer(double length) { return {1, std::exp(-0.25 * length), std::exp(-0.5 * length)}; }

const std::string small_lamp =
    R"({"type": "sphere", "center": [0.5, 2, 0], "radius": 0.4, "material": {"color": 0, "emission": 20}},)";

// Everything at once: a lamp, fog, wax, and two coloured clouds that overlap, of which one emits.
Haze crowded_haze() {
  return {small_lamp + filled_ball(-1, 0.6, R"("diffuse")", R"("scattering": 4, "absorption": [0.1, 0.5, 1])") +
              haze_ball(R"("scattering": 0.3)") +
              free_volume(R"("scattering": [0.2, 0.5, 0.9], "anisotropy": 0.6)", speckles(1)) +
              free_volume(R"("scattering": [0.6, 0.2, 0.1], "absorption": 0.1, "emission": 0.05)", speckles(2), 0.5),
          fog_in_box(R"("scattering": [0.1, 0.2, 0.3])")};
}

}  // namespace

TEST_CASE("media dim a ray by Beer's law") {
  const auto leaves = [](const Haze& haze, Color wanted) {
    CAPTURE(haze.objects.substr(0, 200), haze.keys);
    CHECK(relative_error(haze_color(haze), wanted) < 0.005);
  };
  leaves({haze_ball(tinted_absorption)}, beer(2));
  leaves({filled_ball(0, 1, R"("glass", "ior": 1)", tinted_absorption)}, beer(2));
  leaves({filled_ball(0, 1, R"("invisible", "nests": false)", tinted_absorption)}, beer(2));
  leaves({filled_ball(9, 3, R"("invisible")", tinted_absorption)}, beer(4));
  leaves({"", R"("background": 1, )" + fog_in_box(tinted_absorption)}, beer(2));
  leaves({filled_ball(0, 0.5, R"("glass", "ior": 1)", ""), R"("background": 1, )" + fog_in_box(tinted_absorption)},
         beer(1));
  leaves({free_volume(tinted_absorption, ramp)}, beer(2));
  leaves({free_volume(R"("absorption": 0.3)", ramp) + free_volume(tinted_absorption, ramp, 0.5)},
         beer(2) * std::exp(-0.6));
  // A solid's grid counts only within the solid.
  leaves({filled_ball(0, 0.5, R"("invisible")",
                      tinted_absorption + ", " + cube_of("density", R"("size": [1, 1, 1], "values": [1])"))},
         beer(1));
}

TEST_CASE("media dim a shadow ray by Beer's law") {
  // The lamp shines on the wall at 45 degrees, through a ball of diameter 1, or a slab 1 thick of mean density 1.
  const std::string wall = R"({"type": "quad", "corner": [-1, -1, -2], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0]},)";
  const auto lit = [&](const std::string& more) {
    return haze_color({wall + more, R"("background": 0)", 10}, "--max-depth 2");
  };
  const Color clear = lit("");
  const std::string on_the_way =
      R"({"type": "sphere", "center": [0, 1, -1], "radius": 0.5, "material": {"type": "invisible", "medium": {)";
  CHECK(relative_error(lit(on_the_way + tinted_absorption + "}}},"), clear * beer(1)) < 0.005);
  const std::string slab =
      R"({"type": "volume", "medium": {"absorption": [0, 0.25, 0.5], "density": {"size": [1, 4, 1], "values": [0, 3, 0, 1],
    "transform": {"scale": [4, 1, 4], "translate": [-2, 0.5, -2]}}}},)";
  CHECK(relative_error(lit(slab), clear * beer(std::numbers::sqrt2)) < 0.005);
}

TEST_CASE("media stay white in a furnace", "[repetitive]") {
  const auto stays_white = [](const std::string& objects, const std::string& fog = {}, const std::string& flags = {}) {
    CAPTURE(objects.substr(0, 200), fog);
    CHECK(
        relative_error(haze_color({objects, R"("background": 1)" + (fog.empty() ? "" : ", " + fog_in_box(fog))}, flags),
                       Color::all(1)) < 0.005);
  };
  stays_white(haze_ball(R"("scattering": [1, 2, 4], "anisotropy": 0.8)"));
  stays_white(filled_ball(0, 1, R"("glass")", R"("scattering": 3, "anisotropy": -0.5)"));
  stays_white(filled_ball(0, 1, R"("diffuse")", R"("scattering": 5)"));
  stays_white(free_volume(R"("scattering": [0.3, 0.6, 1])", speckles(1)) +
                  free_volume(R"("scattering": [1, 0.5, 0.5])", speckles(2), 0.5),
              R"("scattering": [0.3, 0.1, 0.2])");
  // What absorbs as much as it emits is white, too.
  stays_white(free_volume(R"("scattering": 0.5, "absorption": 0.5, "emission": 0.5)", speckles(1)) +
                  free_volume(R"("absorption": 0.4, "emission": 0.4)", speckles(2), 0.5),
              R"("scattering": 0.2, "absorption": [0.1, 0.2, 0.3], "emission": [0.1, 0.2, 0.3])");
  // Some paths would take a million steps at an optical depth of 1,000.
  stays_white(haze_ball(R"("scattering": 500)"), "", "--spp 128");
  stays_white(free_volume(R"("scattering": 500)", speckles(3)), "", "--spp 128");
}

TEST_CASE("media emit along a ray") {
  const std::string dark = R"("background": 0)";
  const Color dimmed{2, (1 - beer(2).y) / 0.25, (1 - beer(2).z) / 0.5};
  CHECK(relative_error(haze_color({haze_ball(tinted_absorption + R"(, "emission": 1)"), dark}), dimmed) < 0.005);
  CHECK(relative_error(haze_color({free_volume(tinted_absorption + R"(, "emission": 1)", ramp), dark}), dimmed) <
        0.005);
  const std::string hues = cube_of("glow", R"("size": [1, 1, 1], "values": [1, 2, 3])");
  CHECK(relative_error(haze_color({free_volume(R"("emission": 1, )" + hues, ramp), dark}), Color{2, 4, 6}) < 0.005);
}

TEST_CASE("fog scatters a point light by its phase function") {
  const double g = GENERATE(0.7, -0.4), scattering = 0.2;
  CAPTURE(g);
  double wanted = 0;
  constexpr int steps = 2000;
  for (int i = 0; i < steps; i++) {
    const double z = 4 - 6 * (i + 0.5) / steps, distance = std::hypot(z, 2);
    const double phase = (1 - square(g)) / (4 * pi * std::pow(1 + square(g) - 2 * g * z / distance, 1.5));
    wanted += scattering * std::exp(-scattering * (4 - z + distance)) * phase / square(distance) * 6 / steps;
  }
  const std::string fog =
      concat(R"("fog": {"scattering": 0.2, "anisotropy": )", g, R"(, "box": [[-3, -3, -2], [3, 3, 4]]})");
  const Haze haze{"", fog, 1};
  CHECK(haze_color(haze, "--max-depth 2 --count-scatterings on").y == Approx(wanted).epsilon(0.005));
  CHECK(haze_color(haze, "--max-depth 2").y > 1.2 * wanted);
}

TEST_CASE("a tint takes its share of the scattered light") {
  const std::string tint = cube_of("tint", R"("size": [1, 1, 1], "values": [0.9, 0.5, 0.1])");
  CHECK(relative_error(haze_color({free_volume(R"("scattering": 1, )" + tint, ramp)}),
                       haze_color({free_volume(R"("scattering": [0.9, 0.5, 0.1], "absorption": [0.1, 0.5, 0.9])",
                                               ramp)})) < 0.005);
}

TEST_CASE("media repeat their bytes however the work is cut") {
  const Image whole = render_haze(crowded_haze(), "--spp 64 --dispatch-ms 2000").image;
  CHECK(render_haze(crowded_haze(), "--spp 64 --dispatch-ms 0.01 --threads 1").image.values == whole.values);
  CHECK(mean(mean_color(whole)) > 0.01);
}

TEST_CASE("media give one picture by every method", "[slow]") {
  const Color usual = haze_color(crowded_haze());
  CHECK(relative_error(haze_color(crowded_haze(), "--schedule wavefront --lanes 1 --accel bvh"), usual) < 0.01);
  CHECK(relative_error(haze_color(crowded_haze(), "--light-sampling off --spp 32768"), usual) < 0.02);
}

TEST_CASE("a backdrop shows through a medium as far as light does", "[slow]") {
  const Haze smoke{haze_ball(R"("absorption": 0.2)") + free_volume(R"("absorption": 0.3)", ramp), R"("background": 0)"};
  CHECK(haze_color(smoke, "--backdrop 1").y == Approx(std::exp(-1)).epsilon(0.01));
}

TEST_CASE("photons bring the beam under a glass ball", "[slow]") {
  const std::string ball =
      R"({"type": "sphere", "center": [0, 0.9, 0], "radius": 0.5, "material": {"type": "glass"}},)";
  const std::string view =
      "--look-from 0,0,10 --look-at 0,0,0 --zoom 0.02 --size 32x32 --max-depth 5 --count-scatterings on --caustics ";
  const std::string lamp =
      R"({"type": "sphere", "center": [0, 2.5, 0], "radius": 0.25, "material": {"color": 0, "emission": 100}},)";
  for (const Haze& haze :
       {Haze{ball + lamp, fog_in_box(R"("scattering": 0.2)")},
        Haze{ball + lamp + free_volume(R"("scattering": 0.2)", speckles(1)), R"("background": 0)"}}) {
    const Rendered with = render_haze(haze, view + "on --spp 512");
    CHECK(with.stats.number("photons") > 0);
    CHECK(relative_error(mean_color(with.image), haze_color(haze, view + "off --spp 8192")) < 0.03);
  }
  // Paths never find the beam of a point light.
  const Haze point{ball, fog_in_box(R"("scattering": 0.2)"), 20};
  CHECK(haze_color(point, view + "auto --spp 256").y > 2 * haze_color(point, view + "off --spp 256").y);
}
