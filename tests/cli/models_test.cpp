#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Lies in the plane z = 0.
constexpr std::string_view flat_stl =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0\nvertex 1 -1 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid "
    "a\n";

}  // namespace

TEST_CASE("init prints the scene that renders as the bare file does") {
  const TempFolder folder;
  folder.write("ball.obj", smooth_ball_obj());
  const Outcome init = run_raykiln(words("init ball.obj"), {folder.path()});
  REQUIRE(init.code == 0);
  const std::string flags = "--size 24x16 --spp 4";
  CHECK(render_json(init.output, flags).image.values == render_file(folder / "ball.obj", flags).image.values);
}

TEST_CASE("a bare model is framed whole and lit") {
  const TempFolder folder;
  const auto cube = folder.write("cube.obj", cube_obj());
  const Image shape = render_file(cube, "--size 60x40 --spp 4 --filter box --env 1 --max-depth 1").image;
  for (const Region edge : {Region{0, 0, 60, 1}, Region{0, 39, 60, 1}, Region{0, 0, 1, 40}, Region{59, 0, 1, 40}})
    CHECK(mean_color(shape, edge).x == 1);
  CHECK(mean_color(shape, {0, 3, 60, 2}).x < 1);
  CHECK(mean_color(shape, {0, 35, 60, 2}).x < 1);
  const double brightness = mean_color(render_file(cube, "--size 60x40 --spp 16").image, {25, 15, 10, 10}).x;
  CHECK(brightness > 0.25);
  CHECK(brightness < 1);
}

TEST_CASE("STL is Z up unless the flag says otherwise") {
  const TempFolder folder;
  const auto file = folder.write("flat.stl", flat_stl);
  const auto covered = [&](const std::string& flags) {
    return 1 - mean_color(render_file(file, "--size 16x16 --spp 4 --env 1 --max-depth 1 --ortho " + flags).image).x;
  };
  CHECK(covered("--orbit 0,90") > 0.3);
  CHECK(covered("--orbit 0,0") < 0.01);
  CHECK(covered("--orbit 0,0 --up y") > 0.3);
  const Report info{run_raykiln({"info", file.string(), "--json"}).output};
  CHECK(info.number("triangles") == 1);
  CHECK(info.number("bounds/1/1") == 1);
  CHECK(info.number("bounds/1/2") == 0);
}

TEST_CASE("a ground lies under the model") {
  const TempFolder folder;
  const auto cube = folder.write("cube.obj", cube_obj());
  const Image image = render_file(cube, "--size 32x16 --spp 4 --env 1 --max-depth 1 --orbit 0,0 --ground").image;
  CHECK(image.color(0, 0).x == 1);
  CHECK(image.color(0, 15).x == 0);
}

TEST_CASE("thumbnails of different models share one program and go on past a broken file") {
  const TempFolder folder;
  folder.write("a.obj", cube_obj());
  folder.write("b.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 900000000\nproperty float x\n");
  folder.write("c.gltf", square_gltf(R"({"emissiveFactor": [1, 1, 1], "alphaMode": "BLEND"})"));
  folder.write("square.bin", square_buffer());
  folder.write("d.stl", flat_stl);
  const Outcome outcome = run_raykiln(words("render a.obj b.ply c.gltf d.stl -o thumbs/{stem}.png --size 8x8 --spp 1"),
                                      {folder.path(), {{"RAYKILN_CACHE_DIR", (folder / "cache").string()}}});
  CHECK(outcome.code == 3);
  CHECK(contains(outcome.errors, "b.ply"));
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "thumbs"), {}) == 3);
  CHECK(!contains(outcome.errors.substr(outcome.errors.find("thumbs/a.png")), "compiling"));
}

TEST_CASE("a missing material library is a warning and under strict an error") {
  const TempFolder folder;
  const auto file = folder.write("a.obj", "mtllib lost.mtl\n" + cube_obj());
  CHECK(contains(render_file(file, "--size 4x4 --spp 1").messages, "lost.mtl"));
  const Outcome strict = run_raykiln(words("render a.obj --strict"), {folder.path()});
  CHECK(strict.code == 3);
  CHECK(contains(strict.errors, "lost.mtl"));
  CHECK(!std::filesystem::exists(folder / "a.png"));
}

TEST_CASE("a format is told by the name or the first bytes or the flag") {
  const TempFolder folder;
  folder.write("UPPER.STL", flat_stl);
  folder.write("nameless", flat_stl);
  folder.write("misnamed.ply", flat_stl);
  folder.write("mystery.dat", "what is this");
  for (const char* command : {"info UPPER.STL", "info nameless", "info misnamed.ply --format stl"})
    CHECK(Report{run_raykiln(words(concat(command, " --json")), {folder.path()}).output}.number("triangles") == 1);
  const Outcome unknown = run_raykiln(words("info mystery.dat"), {folder.path()});
  CHECK(unknown.code == 3);
  CHECK(contains(unknown.errors, "--format"));
}
