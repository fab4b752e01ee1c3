#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr double furnace_limit = 0.002;

// A ball that fills the picture. The unused materials give every case the same variant of the kernels.
Image ball_under_white_sky(std::string_view material) {
  return render_json(concat(R"({
    "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
    "render": {"size": [16, 16], "spp": 1024, "max_depth": 512},
    "background": 1,
    "materials": {"unused mirror": {"type": "mirror"}, "unused glass": {"type": "glass"},
                  "unused pbr": {"type": "pbr", "transmission": 1, "clearcoat": 1}},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": )",
                            material, "}]}"))
      .image;
}

}  // namespace

TEST_CASE("a closed furnace holds the sum of its bounces") {
  const char* scene = R"({
    "camera": {"position": [0.3, 0.2, 0.1], "look_at": [0, 0, -1], "fov": 90},
    "render": {"size": [32, 32], "spp": 512},
    "materials": {"wall": {"color": [0.2, 0.5, 0.8], "emission": 1}},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 2, "material": "wall"},
                {"type": "sphere", "center": [0.4, 0, -1], "radius": 0.5, "material": "wall"}]})";
  for (const int depth : {1, 2, 3, 200}) {
    CAPTURE(depth);
    const auto series = [&](double albedo) { return (1 - std::pow(albedo, depth)) / (1 - albedo); };
    const Image image = render_json(scene, concat("--max-depth ", depth)).image;
    CHECK(relative_error(mean_color(image), {series(0.2), series(0.5), series(0.8)}) < furnace_limit);
  }
}

TEST_CASE("white materials vanish under a uniform sky", "[repetitive]") {
  for (const char* material :
       {R"({"type": "diffuse", "color": 1})", R"({"type": "mirror"})", R"({"type": "glass"})",
        R"({"type": "glass", "ior": 0.75})", R"({"type": "glass", "ior": 1})", R"({"type": "glass", "roughness": 0.8})",
        R"({"type": "pbr", "color": 1})", R"({"type": "pbr", "color": 1, "metallic": 1, "roughness": 1})",
        R"({"type": "pbr", "color": 1, "metallic": 0.5, "roughness": 0.3, "clearcoat": 1})",
        R"({"type": "pbr", "color": 1, "transmission": 1, "thin_walled": true})",
        R"({"type": "pbr", "color": 1, "transmission": 1, "roughness": 0})",
        R"({"type": "pbr", "color": 1, "transmission": 1})"}) {
    CAPTURE(material);
    const Image image = ball_under_white_sky(material);
    CHECK(relative_error(mean_color(image), Color::all(1)) < furnace_limit);
    CHECK(largest_difference(image, Color::all(1)) < 0.1);
  }
  CHECK(largest_difference(ball_under_white_sky(R"({"type": "glass"})"), Color::all(1)) < furnace_limit);

  const Image grey = ball_under_white_sky(R"({"color": [0.2, 0.5, 0.8]})");
  CHECK(relative_error(mean_color(grey, {6, 6, 4, 4}), {0.2, 0.5, 0.8}) < furnace_limit);
}
