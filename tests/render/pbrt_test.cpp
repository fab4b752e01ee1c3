// Pictures of pbrt scenes whose values follow from pbrt's own definitions.
#include "core/text.h"
#include "formats/model_support.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Rows from the top, of texels that are as bright as their number.
std::string numbered_pfm(uint32_t width, uint32_t height) {
  std::string bytes = concat("PF\n", width, " ", height, "\n-1\n");
  for (uint32_t row = height; row-- > 0;)
    for (uint32_t column = 0; column < width; column++) {
      const auto number = float(row * width + column);
      bytes += bytes_of<float>({number, number, number});
    }
  return bytes;
}

Image render_pbrt(const TempFolder& folder, std::string_view text) {
  const std::string_view options = R"(PixelFilter "box" Film "rgb" "integer xresolution" 8 "integer yresolution" 8 )";
  return render_file(folder.write("scene.pbrt", concat(options, text))).image;
}

// From -1 to 1, at z = 2.
constexpr std::string_view pbrt_screen = R"(
  Shape "trianglemesh" "point3 P" [-1 -1 2  1 -1 2  1 1 2  -1 1 2] "integer indices" [0 2 1  0 3 2]
    "point2 uv" [0 0  1 0  1 1  0 1])";

}  // namespace

TEST_CASE("pbrt's +x is on the right, and its textures start at the bottom left", "[pbrt]") {
  const TempFolder folder;
  folder.write("four.pfm", numbered_pfm(2, 2));
  // Unfiltered texels have no slope. The bump only lets these pictures share their kernels with the next.
  const auto picture = [&](std::string_view texture) {
    return render_pbrt(
        folder, concat(R"(Camera "orthographic" WorldBegin LightSource "distant" "float scale" )", pi,
                       R"( Texture "t" "spectrum" )", texture,
                       R"( Material "diffuse" "texture reflectance" "t" "texture displacement" "t")", pbrt_screen));
  };
  const Image image = picture(R"("imagemap" "string filename" "four.pfm" "string filter" "point" "float scale" .25)");
  CHECK(image.color(6, 1).x == Approx(0.25).margin(1e-3));
  CHECK(image.color(1, 6).x == Approx(0.5).margin(1e-3));

  const Image checks = picture(R"("checkerboard" "float uscale" 4 "float vscale" 2 "rgb tex2" [.5 .5 .5])");
  CHECK(checks.color(0, 7).x == Approx(1).margin(1e-3));
  CHECK(checks.color(2, 7).x == Approx(0.5).margin(1e-3));
  CHECK(checks.color(0, 3).x == Approx(0.5).margin(1e-3));
}

TEST_CASE("A rough metal is dark under pbrt's coat", "[pbrt][slow]") {
  const TempFolder folder;
  // From a random walk through the layers.
  for (const auto& [roughness, albedo] : {std::pair{0.0, 0.42}, {0.05, 0.33}, {0.3, 0.17}}) {
    const Image image = render_pbrt(folder, concat(R"(Camera "orthographic" WorldBegin LightSource "infinite"
      Material "coatedconductor" "rgb reflectance" [.5 .5 .5] "float conductor.roughness" )",
                                                   roughness, pbrt_screen));
    CHECK(mean_color(image).x == Approx(albedo).margin(0.03));
  }
}

TEST_CASE("A pbrt displacement tilts the normal by its slope", "[pbrt]") {
  const TempFolder folder;
  folder.write("ramp.pfm", numbered_pfm(8, 1));
  // The screen rises toward the camera by a half for each unit of x, so it faces the light exactly.
  const Image image = render_pbrt(folder, concat(R"(Camera "orthographic" WorldBegin
    LightSource "distant" "point3 to" [1 0 2]
    Texture "h" "float" "imagemap" "string filename" "ramp.pfm" "float scale" .125
    Material "diffuse" "texture displacement" "h")",
                                                 pbrt_screen));
  CHECK(image.color(4, 4).x == Approx(0.5 / pi).epsilon(0.005));
}

TEST_CASE("pbrt's depth counts bounces, and its area lights shine from their front", "[pbrt]") {
  const TempFolder folder;
  const auto within_sphere = [&](std::string_view orientation) {
    return mean_color(render_pbrt(folder, concat(R"(Integrator "path" "integer maxdepth" 2
      Sampler "sobol" "integer pixelsamples" 256 WorldBegin AreaLightSource "diffuse" )",
                                                 orientation, R"( Shape "sphere")")));
  };
  CHECK(relative_error(within_sphere("ReverseOrientation"), Color::all(1 + 0.5 + 0.25)) < 0.01);
  CHECK(within_sphere("") == Color{});
}

TEST_CASE("pbrt's maps lie about +z, each in the layout of its version", "[pbrt]") {
  const TempFolder folder;
  folder.write("map.pfm", numbered_pfm(8, 8));
  const auto seen = [&](std::string_view toward, std::string_view parameter) {
    return render_pbrt(folder, concat("LookAt 0 0 0 ", toward, R"( 1 2 3 Camera "orthographic" WorldBegin
      Rotate 90 0 0 1 LightSource "infinite" "string )",
                                      parameter, R"(" "map.pfm")"))
        .color(0, 0)
        .x;
  };
  // The light's own +y, a quarter of the way along the equator.
  CHECK(seen("-1 0 0", "mapname") == Approx(3.5 * 8 + 1.5).margin(0.1));
  // Three quarters of the way up is halfway from the square's middle to its edge.
  const double across = std::sqrt(1 - square(0.75));
  CHECK(seen(concat(-across, " 0 0.75"), "filename") == Approx(5.5 * 8 + 3.5).margin(0.5));
  CHECK(seen(concat("0 ", across, " 0.75"), "filename") == Approx(3.5 * 8 + 5.5).margin(0.5));
}

TEST_CASE("A pbrt projection gives the intensity of its texels, as the camera would see them", "[pbrt]") {
  const TempFolder folder;
  folder.write("four.pfm", numbered_pfm(2, 2));
  const Image image = render_pbrt(folder, concat(R"(Camera "orthographic" WorldBegin
    LightSource "projection" "string filename" "four.pfm")",
                                                 pbrt_screen));
  const double per_intensity = 0.5 / pi * 2 / std::pow(length(Vec3{0.625, 0.625, 2}), 3);
  CHECK(image.color(6, 1).x == Approx(per_intensity).epsilon(0.02));
  CHECK(image.color(1, 6).x == Approx(2 * per_intensity).epsilon(0.02));
}
