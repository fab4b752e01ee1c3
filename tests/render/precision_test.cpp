#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("an empty scene is its background at any size") {
  for (const char* size : {"1x1", "37x23", "1x300", "300x1"}) {
    CAPTURE(size);
    const Rendered render = render_json(R"({"background": [0.25, 0.5, 2]})", concat("--spp 3 --size ", size));
    CHECK(largest_difference(render.image, Color{0.25, 0.5, 2}) == 0);
    CHECK(render.stats.number("paths") == 3 * render.image.pixel_count());
  }
  CHECK(largest_difference(render_json("{}", "--size 4x4").image, Color{}) == 0);
}

TEST_CASE("the sum of a pixel does not stall over millions of samples") {
  const Color color{0.1, 0.7, 1e-3};
  const Image image = render_json(R"({"background": [0.1, 0.7, 1e-3]})", "--size 1x1 --spp 20000000").image;
  CHECK(relative_error(mean_color(image), color) < 1e-5);
}

TEST_CASE("very dim and very bright scenes keep their precision") {
  for (const double level : {1e-20, 1e20}) {
    const Image image = render_json("{}", concat("--size 2x2 --env ", level)).image;
    CHECK(relative_error(mean_color(image), Color::all(level)) < 1e-6);
  }
}

TEST_CASE("a unit sphere seen from 1e5 away is round and has no rings") {
  const char* scene = R"({
    "render": {"size": [48, 48], "spp": 256, "filter": "box"},
    "background": 1,
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {"color": 0.5}},
                {"type": "sphere", "center": [0, 0, 2e5], "radius": 1}]})";
  // The sphere behind the camera keeps rays from starting just before the one in view.
  const double fov = 2 * std::atan(1.2 / 1e5) / radians(1);
  const Image image = render_json(scene, concat("--look-from 6e4,0,8e4 --look-at 0,0,0 --fov ", fov)).image;
  double worst = 0;
  for (uint32_t y = 0; y < 48; y++)
    for (uint32_t x = 0; x < 48; x++) {
      const double from_rim = std::hypot(x - 23.5, y - 23.5) - 20;
      if (std::abs(from_rim) > 0.75) worst = std::max(worst, std::abs(image.color(x, y).x - (from_rim < 0 ? 0.5 : 1)));
    }
  CHECK(worst < 0.005);
}

TEST_CASE("no light escapes from a lamp inside a shell that is larger by 1e-4") {
  const char* scene = R"({
    "camera": {"position": [0, 1, 4], "look_at": [0, 0, 0]},
    "render": {"size": [48, 48], "spp": 256},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {"emission": 1000}},
                {"type": "sphere", "name": "shell", "center": [0, 0, 0], "radius": 1.0001},
                {"type": "sphere", "center": [0, -101.1, 0], "radius": 100}]})";
  CHECK(largest_difference(render_json(scene).image, Color{}) == 0);
  CHECK(largest_difference(render_json(scene, "--set objects.shell.center=2e-5,0,0").image, Color{}) == 0);
  CHECK(mean(mean_color(render_json(scene, "--set objects.shell.radius=0.9999").image)) > 100);
}

TEST_CASE("emitters without area change nothing") {
  const Rendered render = render_json(R"({
    "camera": {"position": [0, 1, 0], "look_at": [0, 0, -0.1]},
    "render": {"size": [8, 8], "spp": 64},
    "background": 1,
    "objects": [
      {"type": "quad", "corner": [-9, 0, -9], "edge_u": [18, 0, 0], "edge_v": [0, 0, 18], "material": {"color": 0.5}},
      {"type": "quad", "corner": [0, 0.5, 0], "edge_u": [0, 0, 0], "edge_v": [0, 0, 0], "material": {"emission": 9}},
      {"type": "quad", "corner": [0, 0.5, 0], "edge_u": [1, 0, 0], "edge_v": [2, 0, 0], "material": {"emission": 9}},
      {"type": "sphere", "center": [0, 0.5, 0], "radius": 1e-200, "material": {"emission": 9}}]})");
  CHECK(largest_difference(render.image, Color::all(0.5)) < 1e-4);
  CHECK(render.stats.number("rejected_samples") == 0);
}

TEST_CASE("far more spheres than fit into constant memory render", "[slow]") {
  for (const int count : {5000, 100'000}) {
    // A row that runs away from the camera, whose nearest sphere comes last.
    std::string scene = R"({"camera": {"position": [0, 0, 0], "look_at": [0, 0, -1], "fov": 5},
      "materials": {"far": {"color": 0}, "near": {"color": 0, "emission": [1, 2, 3]}}, "objects": [)";
    for (int i = count; i > 0; i--)
      scene += R"({"type": "sphere", "radius": 1, "center": [0, 0, -)" + std::to_string(3 * i) +
               (i > 1 ? R"(], "material": "far"},)" : R"(], "material": "near"}]})");
    CHECK(largest_difference(render_json(scene, "--size 4x4 --spp 1").image, Color{1, 2, 3}) == 0);
  }
}
