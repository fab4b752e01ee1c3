// UVs and tangents of everything that is not a mesh, and textures in JSON materials.
#include "core/text.h"
#include "film/image_file.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Each faces +z, and covers the middle of the picture.
std::vector<std::string> facing_shapes() {
  return {
      R"("type": "sphere", "center": [0, 0, 0], "radius": 1)",
      R"("type": "quad", "corner": [-1, -1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0])",
      R"("type": "disc", "center": [0, 0, 0], "normal": [0, 0, 1], "radius": 1)",
      R"("type": "cylinder", "from": [0, -1, 0], "to": [0, 1, 0], "radius": 1)",
      R"("type": "cylinder", "from": [0, 0, -1], "to": [0, 0, 1], "radius": 1)",
      R"("type": "particles", "file": "one.xyz", "radius": 1, "color": 1)",
      R"("type": "voxels", "file": "cube.obj", "voxelize": 1)",
  };
}

constexpr Color quarter_colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};

Image render_textured(const std::string& objects, const std::string& rest, const std::string& flags) {
  const TempFolder folder;
  Image quarters(2, 2), tilt(1, 1);
  for (size_t i = 0; i < 4; i++) quarters.set_color(i, quarter_colors[i]);
  // The bytes of the normal (0.48, 0.36, 0.8).
  tilt.set_color(0, {srgb_to_linear(0.74), srgb_to_linear(0.68), srgb_to_linear(0.9)});
  folder.write("quarters.png", encode_image(quarters, ImageFormat::png, {}));
  folder.write("tilt.png", encode_image(tilt, ImageFormat::png, {}));
  folder.write("one.xyz", "1\n\nC 0 0 0\n");
  folder.write("cube.obj",
               "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
               "f 5 6 7 8\nf 4 3 2 1\n");
  return render_json(concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 1}, )", rest,
                            R"(, "objects": [)", objects, "]}"),
                     "--size 2x2 --filter box " + flags, {folder.path()})
      .image;
}

// So that both tests of a shape share a program.
std::string light_from(std::string_view direction) {
  return concat(R"("lights": [{"type": "directional", "irradiance": 3.14159265, "direction": )", direction, "}]");
}

}  // namespace

TEST_CASE("a texture stands upright on every shape") {
  for (const std::string& shape : facing_shapes()) {
    CAPTURE(shape);
    const Image image = render_textured(
        concat("{", shape, R"(, "material": {"textures": {"color": {"file": "quarters.png", "nearest": true}}}})"),
        light_from("[0, 0, -1]"), "--spp 16 --zoom 20 --max-depth 2");
    for (uint32_t i = 0; i < 4; i++) CHECK(length(image.color(i % 2, i / 2) - quarter_colors[i]) < 0.01);
  }
}

TEST_CASE("a normal map tilts to the right and up on every shape") {
  for (const std::string& shape : facing_shapes()) {
    const std::string object = concat("{", shape, R"(, "material": {"color": 1, "textures": {"normal": "tilt.png"}}})");
    for (const auto& [direction, cosine] : {std::pair{"[-0.6, 0, -0.8]", 0.928}, {"[0, -0.6, -0.8]", 0.856}}) {
      CAPTURE(shape, direction);
      const Image image = render_textured(object, light_from(direction), "--spp 16 --zoom 200 --max-depth 2");
      CHECK(mean_color(image).x == Approx(cosine).margin(0.01));
    }
  }
}

TEST_CASE("quads beyond those that stay listed keep their UVs") {
  std::string objects;
  for (int i = 20; i >= 0; i--)
    objects += concat(R"({"type": "quad", "edge_u": [2, 0, 0], "edge_v": [0, 2, 0], "corner": [-1, -1, )", -i,
                      R"(], "material": {"textures": {"color": {"file": "quarters.png", "nearest": true}}}})",
                      i > 0 ? "," : "");
  const Image image = render_textured(objects, light_from("[0, 0, -1]"), "--spp 16 --max-depth 2 --accel bvh");
  for (uint32_t i = 0; i < 4; i++) CHECK(length(image.color(i % 2, i / 2) - quarter_colors[i]) < 0.01);
}

TEST_CASE("a texture of emission gives the same light whether or not it is sampled") {
  // The camera sees only the wall behind them.
  const std::string lamps = R"(
      {"type": "quad", "corner": [-9, -9, 0], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0]},
      {"type": "quad", "corner": [0.6, -1, 0.3], "edge_u": [0, 2, 0], "edge_v": [0.5, 0, 1], "material": "lamp"},
      {"type": "sphere", "center": [-1.2, 0, 0.7], "radius": 0.6, "material": "lamp"},
      {"type": "disc", "center": [0, 1.2, 0.8], "normal": [0, -1, -1], "radius": 0.7, "material": "lamp"})";
  const std::string lamp =
      R"("materials": {"lamp": {"color": 0, "emission": 4, "textures": {"emission": "quarters.png"}}})";
  const Image sampled = render_textured(lamps, lamp, "--spp 16384"),
              unsampled = render_textured(lamps, lamp, "--spp 131072 --light-sampling off");
  CHECK(relative_difference(sampled, unsampled) < 0.015);
}

TEST_CASE("a texture that is missing or damaged is an error that names it") {
  const TempFolder folder;
  folder.write("a.json", R"({"materials": {"a": {"textures": {"color": "wood.png"}}}})");
  for (int attempt = 0; attempt < 2; attempt++) {
    const Outcome outcome = run_raykiln(words("info a.json"), {folder.path()});
    CHECK(outcome.code == 3);
    CHECK(contains(outcome.errors, "wood.png"));
    folder.write("wood.png", "not a picture");
  }
}
