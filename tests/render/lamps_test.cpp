// Lamps that shine to one side, through holes or in patches, and the beams of spots and projectors.
#include "core/text.h"
#include "render/lamp_stage.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

std::string lamp_of(std::string_view shape, std::string_view material) {
  return concat("{", shape, R"(, "material": {"color": 0, "emission": 1, )", material, "}},");
}

std::string sided_lamp(std::string_view shape, std::string_view side) {
  return lamp_of(shape, concat(R"("emitting_side": ")", side, '"'));
}

// The flat ones are 1 above the floor, and face it.
constexpr std::string_view quad_overhead =
    R"("type": "quad", "corner": [-1, 1, -1], "edge_u": [2, 0, 0], "edge_v": [0, 0, 2])";
constexpr std::string_view mesh_overhead =
    R"("type": "mesh", "file": "square.obj", "transform": {"translate": [0, 1, 0]})";
constexpr std::string_view mirrored_mesh_overhead =
    R"("type": "mesh", "file": "square.obj", "transform": {"scale": [-1, 1, 1], "translate": [0, 1, 0]})";
constexpr std::string_view disc_overhead = R"("type": "disc", "center": [0, 1, 0], "normal": [0, -1, 0], "radius": 1)";
constexpr std::string_view ball_overhead = R"("type": "sphere", "center": [0, 2, 0], "radius": 1.5)";
constexpr double square_form_factor = 0.55413, disc_form_factor = 0.5, ball_form_factor = 0.5625;

}  // namespace

TEST_CASE("a one-sided lamp lights what it faces and costs no shadow ray from behind", "[repetitive]") {
  const auto [shape, form_factor] =
      GENERATE(std::pair{quad_overhead, square_form_factor}, std::pair{mesh_overhead, square_form_factor},
               std::pair{mirrored_mesh_overhead, square_form_factor}, std::pair{disc_overhead, disc_form_factor},
               std::pair{ball_overhead, ball_form_factor});
  CAPTURE(shape);
  CHECK(LampStage{sided_lamp(shape, "front")}.reading() == Approx(form_factor).epsilon(0.005));
  const Rendered behind = LampStage{sided_lamp(shape, "back")}.render();
  CHECK(largest_difference(behind.image, Color{}) == 0);
  CHECK(behind.stats.number("rays") == 2 * behind.stats.number("paths"));
}

TEST_CASE("a sphere and a tube that glow inward light what is inside them") {
  const std::string_view dome = R"("type": "sphere", "center": [0.5, 1, 0], "radius": 2)";
  CHECK(LampStage{sided_lamp(dome, "back")}.reading() == Approx(1).epsilon(0.005));
  CHECK(LampStage{sided_lamp(dome, "front")}.reading() == 0);
  const std::string_view tube =
      R"("type": "cylinder", "from": [0, 1, 0], "to": [0, 2, 0], "radius": 1, "ends": "open")";
  CHECK(LampStage{sided_lamp(tube, "back")}.reading() == Approx(0.5 - 0.2).epsilon(0.005));
  CHECK(LampStage{sided_lamp(tube, "front")}.reading() == 0);
}

TEST_CASE("lamps that face away take few samples from one that does not") {
  std::string lamps;
  for (int i = 0; i < 40; i++)  // most of these become triangles
    lamps += sided_lamp(concat(R"("type": "quad", "corner": [)", 0.1 * i - 2,
                               R"(, 2, 0], "edge_u": [0.02, 0, 0], "edge_v": [0, 0, 0.02])"),
                        i == 20 ? "front" : "back");
  const Image image = LampStage{.objects = lamps, .flags = "--spp 16"}.render().image;
  CHECK(mean(mean_color(image)) == Approx(square(0.02 / 2) / pi).epsilon(0.01));
  CHECK(relative_spread(image) < 0.2);  // by power and distance alone it is 1.4
}

TEST_CASE("a lamp with alpha shines by its opacity and shows its far side") {
  const auto dimmed = [](std::string_view shape) {
    return LampStage{lamp_of(shape, R"("alpha_mode": "blend", "alpha": 0.4)")}.reading();
  };
  constexpr double both_sides = 0.4 + 0.6 * 0.4;
  CHECK(dimmed(quad_overhead) == Approx(0.4 * square_form_factor).epsilon(0.01));
  CHECK(dimmed(disc_overhead) == Approx(0.4 * disc_form_factor).epsilon(0.01));
  CHECK(dimmed(ball_overhead) == Approx(both_sides * ball_form_factor).epsilon(0.01));
  CHECK(dimmed(R"("type": "cylinder", "from": [0, 1, 0], "to": [0, 2, 0], "radius": 1)") ==
        Approx(both_sides * disc_form_factor).epsilon(0.01));
}

TEST_CASE("an emission texture is sampled where it is bright") {
  const std::string_view shape = GENERATE(quad_overhead, mesh_overhead);
  CAPTURE(shape);
  const std::string lamp = lamp_of(shape, R"("textures": {"emission": "spot.png"})");
  const Image image = LampStage{.objects = lamp, .flags = "--spp 64"}.render().image;
  const double distance_squared = 1 + square(0.75) + square(0.5);
  CHECK(mean(mean_color(image)) == Approx(square(2.0 / 64) / (pi * square(distance_squared))).epsilon(0.01));
  CHECK(relative_spread(image) < 0.15);  // even samples give 8

  // Right under the patch, scattered rays find it too, and have to be weighed by the same density.
  const LampStage close{
      .objects = replace_all(replace_all(lamp, "[-1, 1, -1]", "[-1, 0.02, -1]"), "[0, 1, 0]", "[0, 0.02, 0]"),
      .x = -0.75,
      .z = 0.5};
  CHECK(close.reading() == Approx(0.4256).epsilon(0.015));
}

TEST_CASE("a spot fades by each falloff", "[repetitive]") {
  const double angle = std::atan(0.5), cosine = std::cos(angle);
  const double progress = (cosine - std::cos(radians(40))) / (std::cos(radians(15)) - std::cos(radians(40)));
  const auto [falloff, share] = GENERATE_COPY(std::pair{"linear", (radians(40) - angle) / radians(25)},
                                              std::pair{"smooth", square(progress) * (3 - 2 * progress)},
                                              std::pair{"quartic", square(square(progress))});
  CAPTURE(falloff);
  LampStage stage{.lights = concat(R"({"type": "spot", "position": [0, 2, 0], "direction": [0, -1, 0], "intensity": 4,
                                       "inner_angle": 15, "outer_angle": 40, "falloff": ")",
                                   falloff, R"("},)")};
  CHECK(stage.reading() == Approx(1 / pi).epsilon(0.002));
  stage.x = 1;
  CHECK(stage.reading() == Approx(share * std::pow(cosine, 3) / pi).epsilon(0.002));
  stage.x = 1.7;
  CHECK(stage.reading() == 0);
}

TEST_CASE("a projector casts its image upright and evenly and a spot's image spans its cone") {
  const auto color_at = [](std::string_view light, double x, double z) {
    const std::string lights = concat("{", light, R"(, "position": [0, 2, 0], "direction": [0, -1, 0],
                                                     "up": [0, 0, -1]},)");
    return mean_color(LampStage{.lights = lights, .x = x, .z = z, .flags = "--spp 16"}.render().image) * pi;
  };
  const std::string_view wide = R"("type": "projector", "irradiance": 4, "fov": 90, "aspect": 2,
                                   "image": {"file": "halves.png", "nearest": true})";
  CHECK(length(color_at(wide, -3.9, 1.9) - Color{1, 0, 0}) < 0.005);
  CHECK(length(color_at(wide, 0.1, 0) - Color{0, 1, 0}) < 0.005);
  CHECK(color_at(wide, 4.1, 0) == Color{});
  CHECK(color_at(wide, 0, 2.1) == Color{});

  const double cosine = 2 / length(Vec3{1.5, 2, 1});
  CHECK(color_at(R"("type": "spot", "intensity": 4, "inner_angle": 45, "image": "spot.png")", -1.5, -1).x ==
        Approx(std::pow(cosine, 3)).epsilon(0.005));
}
