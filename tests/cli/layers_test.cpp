// --aov and --denoise, as a user meets them.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <algorithm>
#include <set>

#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr int side = 21, middle = side / 2;

// The channels of a square EXR.
struct Layers {
  std::map<std::string, std::vector<float>> channels;

  double at(const std::string& name, int x, int y) const { return channels.at(name).at(y * side + x); }
  Vec3 albedo(int x, int y) const { return {at("albedo.R", x, y), at("albedo.G", x, y), at("albedo.B", x, y)}; }
  Vec3 normal(int x, int y) const { return {at("normal.X", x, y), at("normal.Y", x, y), at("normal.Z", x, y)}; }
  std::string names() const {
    std::vector<std::string_view> all;
    for (const auto& channel : channels) all.push_back(channel.first);
    return join(all, " ");
  }
};

Layers render_layers(std::string_view scene, std::string_view flags = {}) {
  const TempFolder folder;
  folder.write("scene.json", scene);
  folder.write("cube.obj", cube_obj());
  Words arguments = words(concat("render scene.json -o a.exr --size ", side, "x", side, " ", flags));
  if (!contains(flags, "--aov")) arguments.emplace_back("--aov=albedo,normal,depth,id");
  const Outcome outcome = run_raykiln(arguments, {.folder = folder.path()});
  INFO(outcome.errors);
  REQUIRE(outcome.code == 0);

  Imf::InputFile file((folder / "a.exr").c_str());
  const Imf::Header& header = file.header();
  Layers layers;
  Imf::FrameBuffer buffer;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    std::vector<float>& values = layers.channels[channel.name()];
    values.resize(size_t(side) * side);
    buffer.insert(channel.name(), Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(0, side - 1);
  return layers;
}

// Far from the origin and from unit size. The small ball is at the top right, in the pixel (18, 2).
constexpr const char* two_balls = R"({
  "camera": {"position": [1000, 0, 500], "look_at": [1000, 0, 0], "fov": 40}, "background": [0.1, 0.2, 3],
  "render": {"spp": 2},
  "objects": [{"type": "sphere", "center": [1000, 0, 0], "radius": 100, "material": {"color": [0.2, 0.4, 0.6]}},
              {"type": "sphere", "center": [1138.65, 138.65, 0], "radius": 20}]})";

// A slab of this material between a green block behind it and a red one behind the camera.
std::string slab_of(std::string_view material) {
  return concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "fov": 60}, "render": {"spp": 1},
    "objects": [
      {"type": "mesh", "file": "cube.obj", "transform": {"scale": [1, 1, 0.1]}, "material": )",
                material, R"(},
      {"type": "mesh", "file": "cube.obj", "transform": {"scale": 3, "translate": [0, 0, -6]},
       "material": {"color": [0, 0.5, 0]}},
      {"type": "mesh", "file": "cube.obj", "transform": {"scale": 3, "translate": [0, 0, 10]},
       "material": {"color": [0.5, 0, 0]}}]})");
}

}  // namespace

TEST_CASE("layers hold the colour and normal and distance and number of what is seen") {
  const Layers layers = render_layers(two_balls);
  CHECK(layers.names() == "B G R albedo.B albedo.G albedo.R depth.Z id normal.X normal.Y normal.Z");
  CHECK(length(layers.albedo(middle, middle) - Color{0.2, 0.4, 0.6}) < 1e-5);
  CHECK(length(layers.normal(middle, middle) - Vec3{0, 0, 1}) < 0.02);
  CHECK(layers.normal(middle + 3, middle).x > 0.3);
  CHECK(layers.normal(middle, middle - 3).y > 0.3);
  CHECK(layers.at("depth.Z", middle, middle) == Approx(400).epsilon(1e-5));
  CHECK(layers.at("depth.Z", 18, 2) == Approx(length(Vec3{138.65, 138.65, 500}) - 20).epsilon(1e-5));
  CHECK(layers.at("id", middle, middle) == 1);
  CHECK(layers.at("id", 18, 2) == 2);

  CHECK(length(layers.albedo(0, 0) - Color{0.1, 0.2, 1}) < 1e-5);
  CHECK(layers.normal(0, 0) == Vec3{});
  CHECK(layers.at("depth.Z", 0, 0) == 1e30f);
  CHECK(layers.at("id", 0, 0) == 0);
}

TEST_CASE("a mirrored camera's layers change sides, and keep their depths and the world's normals") {
  const Layers layers = render_layers(two_balls, "--set camera.mirrored=true");
  CHECK(layers.at("id", 2, 2) == 2);
  CHECK(layers.at("depth.Z", middle, middle) == Approx(400).epsilon(1e-5));
  CHECK(layers.normal(middle + 3, middle).x < -0.3);
}

TEST_CASE("only the layers that are asked for are written and the picture stays the same") {
  const Layers layers = render_layers(two_balls, "--aov depth");
  CHECK(layers.names() == "B G R depth.Z");
  const Image plain = render_json(two_balls, concat("--size ", side, "x", side)).image;
  for (int x = 0; x < side; x++) CHECK(layers.at("G", x, middle) == plain.color(x, middle).y);
}

TEST_CASE("albedo is filtered like the picture and depth and id are not") {
  const Layers sharp = render_layers(two_balls, "--filter box");
  const Layers blurred = render_layers(two_balls, "--aperture 50 --focus-distance 200");
  CHECK(sharp.channels.at("id") == blurred.channels.at("id"));
  CHECK(blurred.at("depth.Z", 18, 2) == Approx(sharp.at("depth.Z", 18, 2)).epsilon(1e-5));
  const auto mixed_pixels = [](const Layers& layers) {
    const std::vector<float>& green = layers.channels.at("albedo.G");
    return std::count_if(green.begin(), green.end(), [](float value) { return value > 0.21 && value < 0.39; });
  };
  CHECK(mixed_pixels(sharp) > 20);
  CHECK(mixed_pixels(blurred) > 3 * mixed_pixels(sharp));
}

TEST_CASE("an orthographic camera measures depth from its plane") {
  CHECK(render_layers(two_balls, "--ortho").at("depth.Z", middle, middle) == Approx(400).epsilon(1e-5));
}

TEST_CASE("layers depend neither on the sample count nor on the dispatches") {
  Layers first = render_layers(two_balls), second = render_layers(two_balls, "--spp 7 --dispatch-ms 0.01");
  for (const char* name : {"R", "G", "B"}) first.channels.erase(name), second.channels.erase(name);
  CHECK(first.channels == second.channels);
}

TEST_CASE("albedo and normal follow mirrors and clear glass while depth and id stop there", "[slow]") {
  struct Case {
    const char* material;
    Color albedo;
    double normal_z;
  };
  const Case slab = GENERATE(Case{R"({"type": "mirror", "color": 0.8})", {0.4, 0, 0}, -1},
                             Case{R"({"type": "pbr", "color": 0.8, "metallic": 1, "roughness": 0})", {0.4, 0, 0}, -1},
                             Case{R"({"type": "pbr", "color": 0.8, "metallic": 1})", Color::all(0.8), 1},
                             Case{R"({"type": "glass"})", {0.04, 0.46, 0}, 0.85},
                             Case{R"({"type": "pbr", "color": 1, "metallic": 0, "roughness": 0, "transmission": 1,
                                      "thin_walled": true})",
                                  {0.02, 0.48, 0},
                                  0.92});
  CAPTURE(slab.material);
  const Layers layers = render_layers(slab_of(slab.material));
  CHECK(length(layers.albedo(middle, middle) - slab.albedo) < 0.04);
  CHECK(layers.normal(middle, middle).z == Approx(slab.normal_z).margin(0.11));
  CHECK(layers.at("depth.Z", middle, middle) == Approx(4.9).epsilon(1e-5));
  const std::vector<float>& ids = layers.channels.at("id");
  CHECK(std::set(ids.begin(), ids.end()).size() == 3);  // the slab, the green block and the background
}

TEST_CASE("without its library denoising is refused before any rendering") {
  const TempFolder folder;
  folder.write("scene.json", "{}");
  // A folder without it, a file that is no library, and another library.
  const std::string library = folder / GENERATE(".", "scene.json", RAYKILN_FAKE_DRIVER);
  const Outcome outcome = run_raykiln(words("render scene.json --denoise --spp 1000000"),
                                      {.folder = folder.path(), .environment = {{"RAYKILN_OIDN", library}}});
  CHECK(outcome.code == 4);
  CHECK(contains(outcome.errors, "conda-forge openimagedenoise"));
  CHECK(contains(outcome.errors, library));
  CHECK_FALSE(exists(folder / "scene.png"));
}
