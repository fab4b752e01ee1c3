// Alpha on every shape and in every structure, and faces that lie back to back.
#include "core/text.h"
#include "render/lamp_stage.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

struct Veil {
  std::string_view shape;  // between the heights of 1 and 3, and over the whole stage if it is flat
  int sides;               // that a ray straight down meets
};

constexpr Veil veils[] = {
    {R"("type": "sphere", "center": [0, 2, 0], "radius": 1)", 2},
    {R"("type": "cylinder", "from": [-1, 2, 0], "to": [1, 2, 0], "radius": 1, "ends": "open")", 2},
    {R"("type": "cylinder", "from": [0, 1, 0], "to": [0, 3, 0], "radius": 1)", 2},
    {R"("type": "disc", "center": [0, 1, 0], "normal": [0, 1, 0], "radius": 90)", 1},
    {R"("type": "quad", "corner": [-90, 1, -90], "edge_u": [180, 0, 0], "edge_v": [0, 0, 180])", 1},
    {R"("type": "mesh", "file": "square.obj", "transform": {"scale": 90, "translate": [1, 1, 0]})", 1},
};

std::string black_veil(std::string_view shape, std::string_view alpha) {
  return concat("{", shape, R"(, "material": {"color": 0, )", alpha, "}},");
}

constexpr std::string_view bulb = R"({"type": "point", "position": [0, 4, 0], "intensity": 50.2654825},)";

void check_veils(const std::string& flags) {
  for (const auto& [shape, sides] : veils) {
    CAPTURE(shape, flags);
    const std::string veil = black_veil(shape, R"("alpha_mode": "blend", "alpha": 0.3)");
    const double passed = std::pow(0.7, sides);
    CHECK(LampStage{.objects = veil, .lights = std::string(bulb), .flags = flags}.reading() ==
          Approx(passed).epsilon(0.01));
    CHECK(LampStage{.objects = veil, .lights = std::string(bulb), .flags = flags, .camera_height = 5}.reading() ==
          Approx(square(passed)).epsilon(0.02));
  }
  // The floor sees the sky by scattered rays alone, and a quarter of it through the ball.
  const std::string ball = black_veil(veils[0].shape, R"("alpha_mode": "blend", "alpha": 0.3)");
  CHECK(LampStage{.objects = ball, .background = 1, .flags = flags}.reading() ==
        Approx(0.75 + 0.25 * 0.49).epsilon(0.005));
}

}  // namespace

TEST_CASE("every shape lets camera rays and scattered rays and shadow rays through by its alpha", "[repetitive]") {
  check_veils("");
}

TEST_CASE("alpha is the same in every structure and schedule", "[slow]") {
  check_veils(GENERATE("--accel list", "--accel grid", "--lanes 1 --schedule wavefront"));
}

TEST_CASE("a particle has alpha on both sides", "[slow]") {
  const std::string veil = black_veil(R"("type": "particles", "file": "one.xyz", "up": "y", "radius": 1)",
                                      R"("alpha_mode": "blend", "alpha": 0.3)");
  CHECK(LampStage{.objects = veil, .lights = std::string(bulb)}.reading() == Approx(0.49).epsilon(0.01));
}

TEST_CASE("a mask cuts a quad and a sphere where its texture is clear") {
  const std::string_view mask =
      R"("alpha_mode": "mask", "textures": {"alpha": {"file": "halves.png", "nearest": true}})";
  for (const Veil& veil : {veils[0], veils[4]}) {
    CAPTURE(veil.shape);
    const LampStage stage{.objects = black_veil(veil.shape, mask), .lights = std::string(bulb), .flags = "--spp 16"};
    LampStage left = stage, right = stage;
    left.x = -0.1, right.x = 0.1;
    CHECK(left.reading() == 0);
    CHECK(right.reading() == Approx(1).epsilon(0.005));
  }
}

TEST_CASE("blended alpha is stratified and its layers are independent") {
  const std::string_view half = R"("alpha_mode": "blend", "alpha": 0.5)";
  LampStage stage{.objects = black_veil(veils[5].shape, half), .lights = std::string(bulb), .flags = "--spp 32"};
  CHECK(relative_spread(stage.render().image) < 0.03);  // coin flips give 0.18

  stage.objects += black_veil(veils[0].shape, half), stage.flags = "--spp 4096";
  const Image layered = stage.render().image;
  CHECK(mean(mean_color(layered)) == Approx(0.125).epsilon(0.005));
  CHECK(relative_spread(layered) < 0.05);
}

TEST_CASE("of faces back to back the one that faces the ray shows") {
  const TempFolder folder;
  folder.write("sign.mtl", "newmtl front\nKd 0.8 0 0\nillum 1\nnewmtl back\nKd 0 0.8 0\nillum 1\n");
  folder.write(
      "sign.obj",
      "mtllib sign.mtl\nv -3 -3 0\nv 3 -3 0\nv 3 3 0\nv -3 3 0\nusemtl front\nf 1 2 3 4\nusemtl back\nf 4 3 2 1\n");
  for (const char* turn : {"[0, 0, 0]", "[50, 20, 10]"}) {
    for (const double z : {10, -10}) {
      CAPTURE(turn, z);
      const std::string scene = concat(R"({"camera": {"position": [0, 0, )", z, R"(], "look_at": [0, 0, 0], "fov": 10},
        "background": 1, "objects": [{"type": "mesh", "file": "sign.obj", "transform": {"rotate": )",
                                       turn, "}}]}");
      const Image image = render_json(scene, "--size 16x16 --spp 16", {folder.path()}).image;
      CHECK(largest_difference(image, z > 0 ? Color{0.8, 0, 0} : Color{0, 0.8, 0}) < 0.01);
    }
  }
}
