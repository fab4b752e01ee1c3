#include "core/os/files.h"
#include "render/hard_light.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

bool has_denoiser() {
  const TempFolder folder;
  folder.write("scene.json", "{}");
  const Outcome outcome = run_raykiln(words("render scene.json --denoise --size 1x1"), {.folder = folder.path()});
  return !contains(outcome.errors, "RAYKILN_OIDN");
}

constexpr const char* no_denoiser = "Open Image Denoise is not installed; see docs/reference/denoising.md";

// Each squared difference counts relative to the true value's square, plus a floor that keeps black from ruling.
double relative_mse(const Image& image, const Image& truth) {
  double sum = 0;
  for (size_t i = 0; i < truth.values.size(); i++)
    sum += square(double(image.values[i]) - truth.values[i]) / (square(double(truth.values[i])) + 0.01);
  return sum / double(truth.values.size());
}

}  // namespace

TEST_CASE("denoising keeps a caustic", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const HardLight scene{"sun", R"({"type": "glass"})"};
  const std::string view = "--look-from -1,2,0.5 --look-at -0.8,0,0 --fov 40 --size 64x48 --guiding off ";
  const Image truth = render_hard_light(scene, view + "--spp 128").image;
  const Image clean = render_hard_light(scene, view + "--spp 32 --seed 1 --denoise").image;
  const auto peak = [](const Image& image) { return std::ranges::max(image.values); };
  CHECK(peak(truth) > 5 * mean(mean_color(truth)));
  CHECK(peak(clean) > 0.7 * peak(truth));
  CHECK(relative_error(mean_color(clean), mean_color(truth)) < 0.03);
}

TEST_CASE("denoising leaves alpha where it is whole", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const TempFolder folder;
  folder.write("scene.json", R"({"background": 1, "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})");
  const auto render = [&](std::string_view flags) {
    const Outcome outcome = run_raykiln(words(concat("render scene.json --size 24x16 --spp 8 --transparent ", flags)),
                                        {.folder = folder.path()});
    REQUIRE(outcome.code == 0);
    return read_file(folder / "scene.png");
  };
  const Image noisy = decode_bytes(render("")), clean = decode_bytes(render("--denoise"));
  REQUIRE(clean.channels == 4);
  for (size_t pixel = 0; pixel < clean.pixel_count(); pixel++)
    CHECK(clean.alpha(pixel) == Approx(noisy.alpha(pixel)).margin(90));
  CHECK(clean.alpha(8 * 24 + 12) == 255);
  CHECK(clean.alpha(0) == 0);
  CHECK(relative_error(clean.color(12, 8), noisy.color(12, 8)) < 0.03);
}

TEST_CASE("denoising leaves no opaque specks on a surface that is partly clear", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const TempFolder folder;
  const double alpha = GENERATE(0.5, 0.85);
  folder.write("scene.json",
               concat(R"({"background": 1, "camera": {"position": [0, 0, 4], "look_at": [0, 0, 0]}, "objects": [
    {"type": "quad", "corner": [-9, -9, 0], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0], "material": {"alpha": )",
                      alpha, "}}]}"));
  REQUIRE(
      run_raykiln(words("render scene.json --size 32x32 --spp 4 --transparent --denoise"), {.folder = folder.path()})
          .code == 0);
  const Image clean = decode_bytes(read_file(folder / "scene.png"));
  size_t specks = 0;
  for (size_t pixel = 0; pixel < clean.pixel_count(); pixel++)
    specks += size_t(std::abs(clean.alpha(pixel) - 255 * alpha) > 32);
  CHECK(specks < clean.pixel_count() / 100);
}

TEST_CASE("splats are denoised about as well as other samples", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const HardLight scene{"sun", R"({"color": 0.7})"};
  const std::string view = "--size 64x48 --guiding off --filter tent ";
  const Image truth = render_hard_light(scene, view + "--spp 1024").image;
  const auto error = [&](const char* flags) {
    return relative_mse(render_hard_light(scene, view + "--spp 4 --denoise " + flags).image, truth);
  };
  CHECK(error("--splat on") < 2 * error("--splat off"));
}

TEST_CASE("pictures of any shape are denoised and the number of threads leaves no trace", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const std::string size = GENERATE("1x1", "2x1", "1x40", "37x23");
  CAPTURE(size);
  const auto sky = [&](int threads) {
    return render_json(R"({"background": 0.5})", concat("--denoise --spp 1 --size ", size, " --threads ", threads))
        .image;
  };
  const Image image = sky(1);
  CHECK(largest_difference(image, Color::all(0.5)) < 0.05);
  CHECK(largest_difference(image, sky(2)) == 0);
}

TEST_CASE("the room denoised at 16 samples has less error than at 256 without", "[slow]") {
  SKIP_UNLESS(has_denoiser(), no_denoiser);
  const auto room = [](std::string_view flags) {
    return render_file(source_path("scenes/room.json"), concat("--size 320x180 ", flags)).image;
  };
  // The noise that is left in the truth is independent of both pictures, so it adds the same to both errors.
  const Image truth = room("--spp 512 --seed 1"), denoised = room("--spp 16 --denoise");
  CHECK(relative_mse(denoised, truth) < relative_mse(room("--spp 256"), truth));
  CHECK(relative_error(mean_color(denoised), mean_color(truth)) < 0.02);
}
