#include "core/os/files.h"
#include "core/text.h"
#include "film/image_file.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

Rendered render_under(const Image& map, std::string_view scene, std::string_view flags) {
  const TempFolder folder;
  folder.write("map.exr", encode_image(map, ImageFormat::exr, {}));
  return render_json(scene, concat("--env map.exr ", flags), {.folder = folder.path()});
}

// Sees the top of a ball that is too large to curve.
constexpr const char* grey_ground = R"({
  "camera": {"position": [0, 1, 0], "look_at": [0, 0, -0.1], "fov": 5},
  "render": {"size": [8, 8], "spp": 256},
  "objects": [{"type": "sphere", "center": [0, -1e4, 0], "radius": 1e4, "material": {"color": 0.5}}]})";

constexpr const char* ball_in_the_sky = R"({
  "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 4},
  "render": {"size": [16, 16], "spp": 64, "filter": "box"},
  "background": 1,
  "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {"color": 0.5}}]})";

Image png_of(const char* scene, const std::string& flags) {
  const TempFolder folder;
  folder.write("scene.json", scene);
  REQUIRE(run_raykiln(words("render scene.json " + flags), {.folder = folder.path()}).code == 0);
  return decode_bytes(read_file(folder / "scene.png"));
}

}  // namespace

TEST_CASE("a map has +Y on top and +Z in the middle and +X a quarter across") {
  // Red and green are a texel's place, across and down.
  Image map(32, 16);
  for (uint32_t y = 0; y < 16; y++)
    for (uint32_t x = 0; x < 32; x++) map.set_color(y * 32 + x, {(x + 0.5) / 32, (y + 0.5) / 16, 1});
  struct Case {
    const char* flags;
    Color seen;
  };
  for (const Case& view :
       {Case{"--look-at 0,0,1", {0.5, 0.5, 1}}, Case{"--look-at 1,1,0", {0.25, 0.25, 1}},
        Case{"--look-at -1,-1,0 --env-intensity 2", {1.5, 1.5, 2}},
        Case{"--look-at 1,0,0 --env-rotation 90", {0.5, 0.5, 1}}, Case{"--look-at 0,-1,1 --up z", {0.5, 0.25, 1}}}) {
    CAPTURE(view.flags);
    const Image image = render_under(map, "{}", concat("--size 1x1 --fov 0.01 --look-from 0,0,0 ", view.flags)).image;
    CHECK(largest_difference(image, view.seen) < 1e-3);
  }
}

TEST_CASE("a sun of one texel lights the ground cleanly") {
  constexpr double radiance = 5e4;
  for (const uint32_t width : {256u, 1500u}) {  // the second is finer than the grid that is sampled
    const uint32_t height = width / 2, row = height / 4;
    Image map(width, height);
    map.set_color(size_t(row) * width, Color::all(radiance));
    const double polar = pi * (row + 0.5) / height, solid_angle = square(pi / height) * std::sin(polar);
    const Color expected = Color::all(0.5 / pi * radiance * solid_angle * std::cos(polar));
    CAPTURE(width);
    const Image image = render_under(map, grey_ground, "--env-rotation 33 --spp 2048").image;
    CHECK(relative_error(mean_color(image), expected) < 0.005);
    CHECK(largest_difference(image, expected) < 0.05 * expected.x);
  }
}

TEST_CASE("texels that are not finite leave finite pixels") {
  Image map(64, 32);
  std::fill(map.values.begin(), map.values.end(), 1);
  map.set_color(300, {NAN, INFINITY, -1});
  const Rendered render = render_under(map, grey_ground, "");
  CHECK(largest_difference(render.image, Color::all(0.5)) < 0.05);
  CHECK(render.stats.number("rejected_samples") == 0);
}

TEST_CASE("transparent and backdrop replace the background that is seen and keep its light") {
  const size_t corner = 0, middle = 8 * 16 + 8;
  const Image cut_out = png_of(ball_in_the_sky, "--transparent");
  REQUIRE(cut_out.channels == 4);
  CHECK(cut_out.alpha(corner) == 0);
  CHECK(cut_out.alpha(middle) == 255);
  double area = 0;
  for (size_t pixel = 0; pixel < cut_out.pixel_count(); pixel++) {
    area += cut_out.alpha(pixel) / 255;
    if (cut_out.alpha(pixel) > 0) CHECK(cut_out.color(pixel) == Color::all(188));  // no fringe at the rim
  }
  CHECK(area == Approx(pi * 16).epsilon(0.01));

  const Image backed = png_of(ball_in_the_sky, "--backdrop #336699 --exposure -1");
  CHECK(backed.color(corner) == Color{0x33, 0x66, 0x99});
  CHECK(backed.color(middle) == Color::all(137));

  const Image linear = render_json(ball_in_the_sky, "--backdrop 0,2,0").image;
  CHECK(linear.color(corner) == Color{0, 2, 0});
  CHECK(linear.color(middle) == Color::all(0.5));
}

TEST_CASE("linear 0.5 is 188 in a PNG and an sRGB colour comes back as it went in") {
  CHECK(png_of("{}", "--size 2x2 --env 0.5").color(0) == Color::all(188));
  CHECK(png_of("{}", "--size 2x2 --env #8001fe").color(0) == Color{128, 1, 254});
}
