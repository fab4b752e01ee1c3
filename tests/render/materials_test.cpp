// What the materials of JSON scenes look like. They share a scene, so that they share their kernels.
#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// A square that faces the camera and fills the picture. The unused objects lie far to the side.
Image square_of(std::string_view material, std::string_view lighting = R"("background": 1)",
                std::string_view flags = {}) {
  const TempFolder folder;
  folder.write("ramp.pgm", std::string("P5 4 1 255 \x00\x55\xaa\xff", 15));
  return render_json(concat(R"({
    "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
    "render": {"size": [8, 8], "spp": 512, "filter": "box"},
    "materials": {
      "red": {"color": [1, 0, 0]}, "blue": {"color": [0, 0, 1]},
      "unused": {"type": "mix", "parts": ["red", {"type": "plastic", "scattering_side": "front", "textures": {"bump": "ramp.pgm"}}]}},
    "objects": [{"type": "quad", "corner": [900, 0, 0], "edge_u": [1, 0, 0], "edge_v": [0, 1, 0], "material": "unused"},
                {"type": "quad", "corner": [-1, -1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0], "material": )",
                            material, "}], ", lighting, "}"),
                     flags, {.folder = folder.path()})
      .image;
}

bool looks(const Image& image, Color color) { return max_component(abs(mean_color(image) - color)) < 0.005; }

constexpr std::string_view from_behind = "--look-from 0,0,-5";

}  // namespace

TEST_CASE("the materials of a JSON scene have their known colours", "[repetitive]") {
  SECTION("a metal by its name") {
    // ((n - 1)^2 + k^2) / ((n + 1)^2 + k^2)
    CHECK(looks(square_of(R"({"type": "conductor", "metal": "gold"})"), {0.9667, 0.8021, 0.3240}));
  }
  SECTION("white plastic returns all light") {
    CHECK(looks(square_of(R"({"type": "plastic", "color": 1})"), Color::all(1)));
    CHECK(looks(square_of(R"({"type": "plastic", "color": 0})"), Color::all(0.04)));
  }
  SECTION("a pane reflects from both of its faces") {
    CHECK(looks(square_of(R"({"type": "glass", "thin_walled": true, "color": 0})"), Color::all(0.08 / 1.04)));
  }
  SECTION("mixes") {
    CHECK(looks(square_of(R"({"type": "mix", "parts": ["red", "blue"], "amount": 0.25})"), {0.75, 0, 0.25}));
    CHECK(looks(square_of(R"({"type": "mix", "parts": [{"type": "mix", "parts": ["red", {"color": 0}]}, "blue"]})"),
                {0.25, 0, 0.5}));
    const char* two_sides = R"({"type": "mix", "parts": ["red", "blue"], "by_side": true})";
    CHECK(looks(square_of(two_sides), {1, 0, 0}));
    CHECK(looks(square_of(two_sides, R"("background": 1)", from_behind), {0, 0, 1}));
  }
  SECTION("a checker drives any parameter") {
    const Image image =
        square_of(R"({"type": "mix", "parts": ["red", "blue"], "textures": {"amount": {"checker": [0, 1]}}})");
    CHECK(relative_error(mean_color(image, {0, 0, 4, 4}) + Color::all(1), {2, 1, 1}) < 0.01);
    CHECK(relative_error(mean_color(image, {4, 0, 4, 4}) + Color::all(1), {1, 1, 2}) < 0.01);
    CHECK(looks(square_of(R"({"type": "plastic", "color": 0, "textures": {"ior": {"checker": [1.5, 3]}}})"),
                Color::all(0.145)));
  }
  SECTION("one side may be black") {
    CHECK(looks(square_of(R"({"color": 0.5, "scattering_side": "front"})"), Color::all(0.5)));
    CHECK(looks(square_of(R"({"color": 0.5, "scattering_side": "front"})", R"("background": 1)", from_behind), {}));
  }
  SECTION("a bump map keeps all light unless it is told not to") {
    CHECK(looks(square_of(R"({"color": 1, "bump_scale": 0.5, "textures": {"bump": "ramp.pgm"}})"), Color::all(1)));
    const Image lossy =
        square_of(R"({"color": 1, "bump_scale": 1.5, "keeps_energy": false, "textures": {"bump": "ramp.pgm"}})");
    CHECK(mean_color(lossy, {2, 2, 4, 4}).x < (1 + std::sqrt(0.5)) / 2);
  }
  SECTION("a bump map tilts the normal by its slope") {
    // Between the centres of its outer texels it rises by 1.5 over 1.5, and so faces the sun.
    const Image image =
        square_of(R"({"color": 1, "bump_scale": 1.5, "textures": {"bump": "ramp.pgm"}})",
                  R"("background": 0, "lights": [{"type": "directional", "direction": [1, 0, -1], "irradiance": 1}])",
                  "--max-depth 2");
    CHECK(relative_error(mean_color(image, {2, 2, 4, 4}), Color::all(1 / pi)) < 0.01);
  }
}
