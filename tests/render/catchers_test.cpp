// Shadow catchers, objects that are hidden from the camera, and panoramas.
#include "core/text.h"
#include "support/catch.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// A red ball on a floor, seen from above.
std::string ball_on_floor(std::string_view lighting, std::string_view more_objects = "",
                          std::string_view ball = R"({"color": [0.8, 0.1, 0.1]})") {
  return concat(
      R"({"camera": {"position": [0, 30, 0], "look_at": [0, 0, 0], "up": [0, 0, -1], "ortho_height": 6},
    "render": {"size": [24, 24], "spp": 2048}, )",
      lighting, R"(, "objects": [
    {"type": "quad", "corner": [-99, 0, -99], "edge_u": [0, 0, 198], "edge_v": [198, 0, 0], "material": {"color": 0.5}, "visibility": "catcher"})",
      ball.empty() ? "" : concat(R"(, {"type": "sphere", "center": [0, 1, 0], "radius": 1, "material": )", ball, '}'),
      more_objects, "]}");
}

const char* const sun_and_sky =
    R"("background": [0.1, 0.2, 0.5], "lights": [{"type": "directional", "direction": [1, -1, 0], "irradiance": [3, 2.5, 1.5]}])";
const char* const soft_box =
    R"(, {"type": "quad", "corner": [-5, 6, -2], "edge_u": [4, 0, 0], "edge_v": [0, 0, 4], "material": {"color": 0, "emission": 8}, "visibility": "hidden"})";

}  // namespace

TEST_CASE("a caught shadow over the bare floor is the picture with a real floor") {
  const auto [lighting, lamp] =
      GENERATE(table<const char*, const char*>({{sun_and_sky, ""}, {R"("background": 0)", soft_box}}));
  const std::string scene = ball_on_floor(lighting, lamp);
  const Image real = render_json(scene).image, floor = render_json(ball_on_floor(lighting, lamp, "")).image;
  const Image over_black = render_json(scene, "--backdrop 0").image,
              over_white = render_json(scene, "--backdrop 1").image;
  Image laid(real.width, real.height);
  for (size_t i = 0; i < laid.values.size(); i++)
    laid.values[i] = over_black.values[i] + (over_white.values[i] - over_black.values[i]) * floor.values[i];
  CHECK(relative_difference(real, floor) > 0.1);
  for (uint32_t block = 0; block < 36; block++) {
    const Region region{block % 6 * 4, block / 6 * 4, 4, 4};
    CHECK(max_component(abs(mean_color(laid, region) - mean_color(real, region)) - mean_color(floor, region) * 0.02) <
          0);
  }
}

TEST_CASE("a catcher gives one picture in every schedule also behind glass") {
  const std::string scene = ball_on_floor(sun_and_sky, soft_box, R"({"type": "glass"})"),
                    flags = "--backdrop 1 --spp 32 --caustics off ";
  const Image wanted = render_json(scene, flags).image;
  CHECK(mean(mean_color(wanted, {11, 11, 2, 2})) > 0.5);
  CHECK(relative_difference(render_json(scene, flags + "--schedule wavefront --accel bvh --lanes 1").image, wanted) <
        0.002);
}

TEST_CASE("far from the model a backdrop is exact and shards and --catch-shadows off keep their pictures") {
  const Workplace place;
  place.write("scenes/ball.json",
              R"({"background": 1, "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})");
  const std::string command =
      "render scenes/ball.json --ground --backdrop white --zoom 0.12 --orbit 0,60 --size 96x96 --spp 16 ";
  place.succeed(command + "-o whole.png");
  const Image picture = decode_bytes(place.read("whole.png"));
  CHECK(mean_color(picture, {0, 88, 96, 8}) == Color::all(255));
  CHECK(mean(mean_color(picture, {44, 53, 8, 3})) < 245);
  for (const char* shard : {"0/2", "1/2"}) place.succeed(command + "-o {shard}.rkfilm --shard " + shard);
  place.succeed("merge 0.rkfilm 1.rkfilm -o merged.png");
  CHECK(place.same("merged.png", "whole.png"));
  place.succeed(command + "--catch-shadows off -o floor.png");
  CHECK(mean(mean_color(decode_bytes(place.read("floor.png")), {0, 88, 96, 8})) < 200);
}

TEST_CASE("a hidden lamp lights what the camera sees through it") {
  const std::string hidden = ball_on_floor(R"("background": 0)", soft_box, "");
  const Image through = render_json(hidden, "--spp 256").image;
  const Image from_below =
      render_json(replace_all(replace_all(hidden, "hidden", "seen"), "[0, 30, 0]", "[0, 5, 0]"), "--spp 256").image;
  CHECK(relative_difference(through, from_below) < 0.005);
}

TEST_CASE("a panorama has the view in its middle and the right to the right") {
  const Image image =
      render_json(
          R"({"camera": {"position": [0, 0, 0], "look_at": [0, -0.3, -1]}, "render": {"size": [64, 32], "spp": 4}, "objects": [
    {"type": "sphere", "center": [0, 0, -3], "radius": 1, "material": {"color": 0, "emission": [1, 0, 0]}},
    {"type": "sphere", "center": [3, 0, 0], "radius": 1, "material": {"color": 0, "emission": [0, 1, 0]}},
    {"type": "sphere", "center": [0, 3, 0], "radius": 1, "material": {"color": 0, "emission": [0, 0, 1]}}]})",
          "--panorama")
          .image;
  CHECK(mean_color(image, {31, 15, 2, 2}) == Color{1, 0, 0});
  CHECK(mean_color(image, {47, 15, 2, 2}) == Color{0, 1, 0});
  CHECK(mean_color(image, {0, 0, 64, 1}) == Color{0, 0, 1});
  CHECK(mean_color(image, {15, 15, 2, 2}) == Color{});
}
