// Views, their cameras, and the layers that go with them.
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>

#include <nlohmann/json.hpp>

#include "core/transform.h"
#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr int view_width = 64, view_height = 48;

const char* const three_things = R"({"background": 1, "render": {"spp": 2}, "objects": [
  {"type": "sphere", "name": "ball", "center": [103, 0, 0], "radius": 1},
  {"type": "mesh", "name": "box", "file": "cube.obj", "transform": {"translate": [100, 0, 1]}, "material": "gold"},
  {"type": "cylinder", "name": "pole", "from": [101, -1, -2], "to": [101, 2, -2], "radius": 0.6}]})";

std::vector<float> channel_of(const std::filesystem::path& path, const char* name) {
  Imf::InputFile file(path.c_str());
  std::vector<float> values(size_t(view_width) * view_height);
  Imf::FrameBuffer buffer;
  buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), file.header().dataWindow()));
  file.setFrameBuffer(buffer);
  file.readPixels(0, view_height - 1);
  return values;
}

Transform matrix_in(const nlohmann::json& frame) {
  const auto column = [&](int i) {
    return Vec3{frame["transform_matrix"][0][i], frame["transform_matrix"][1][i], frame["transform_matrix"][2][i]};
  };
  return {column(0), column(1), column(2), column(3)};
}

struct DataSet : Workplace {
  DataSet() { write("scenes/a.json", three_things), write("scenes/cube.obj", cube_obj()); }
};

}  // namespace

TEST_CASE("points from one view's depth and saved camera land on the same id in another") {
  const DataSet place;
  place.succeed(
      "render scenes/a.json --views 24 --frames 8-11:3 --size 64x48 --aov planar-depth,position,id -o set/{index}.exr "
      "--mask set/m{index}.png --save-cameras set/t.json");
  const auto saved = nlohmann::json::parse(place.read("set/t.json"));
  REQUIRE(saved["frames"][1]["file_path"] == "1.exr");
  const Transform first = matrix_in(saved["frames"][0]), to_second = inverse(matrix_in(saved["frames"][1]));
  const double focal = view_width / 2.0 / std::tan(saved["camera_angle_x"].get<double>() / 2);
  const auto layer = [&](const char* file, const char* name) { return channel_of(place.path() / "set" / file, name); };
  const auto ids = layer("0.exr", "id"), depths = layer("0.exr", "planar_depth.Z"), xs = layer("0.exr", "position.X");
  const auto other_ids = layer("1.exr", "id"), other_depths = layer("1.exr", "planar_depth.Z");
  const Image mask = decode_bytes(place.read("set/m0.png"));
  const Imf::InputFile second((place.path() / "set/1.exr").c_str());
  int agreeing = 0;
  for (int pixel = 0; pixel < view_width * view_height; pixel++) {
    REQUIRE(mask.values[size_t(pixel) * mask.channels] == (ids[pixel] != 0 ? 255 : 0));
    if (ids[pixel] == 0) continue;
    const int column = pixel % view_width, row = pixel / view_width;
    const Vec3 point = first.point(
                   Vec3{(column + 0.5 - view_width / 2.0) / focal, (view_height / 2.0 - row - 0.5) / focal, -1} *
                   depths[pixel]),
               seen = to_second.point(point);
    REQUIRE(point.x == Approx(xs[pixel]).margin(1e-4));
    if (ids[pixel] == 1) REQUIRE(length(point - Vec3{103, 0, 0}) == Approx(1).margin(1e-4));
    const double x = view_width / 2.0 - focal * seen.x / seen.z, y = view_height / 2.0 + focal * seen.y / seen.z;
    const Imath::V3f by_header =
        Imath::V3f(float(point.x), float(point.y), float(point.z)) * Imf::worldToNDC(second.header());
    REQUIRE(std::hypot(by_header.x * view_width - x, by_header.y * view_height - y) < 0.01);
    const int there = int(y) * view_width + int(x);
    if (std::abs(other_depths.at(there) + seen.z) >= 0.2) continue;
    REQUIRE(other_ids[there] == ids[pixel]);
    agreeing++;
  }
  CHECK(agreeing > 100);
  const auto names = nlohmann::json::parse(second.header().typedAttribute<Imf::StringAttribute>("idNames").value());
  CHECK(
      names ==
      nlohmann::json::parse(
          R"([{"first": 1, "last": 1, "name": "ball", "material": ""}, {"first": 2, "last": 2, "name": "pole", "material": ""},
                                           {"first": 3, "last": 3, "name": "box", "material": "gold"}])"));
}

TEST_CASE("every quad and instance has its own id and name beside a tree and a hidden instance has none") {
  const DataSet place;
  std::string objects =
      R"({"type": "mesh", "name": "box", "file": "cube.obj", "transform": {"translate": [0, 0, -9]}})";
  for (int i = 0; i < 20; i++)
    objects += concat(R"(, {"type": "quad", "name": "q)", i, R"(", "corner": [)", i - 10,
                      R"(, 0, 0], "edge_u": [1, 0, 0], "edge_v": [0, 1, 0]})");
  const auto add_triangles = [&](std::string_view keys) {
    objects +=
        concat(R"(, {"type": "triangles", "positions": [[0, 2, 0], [3, 2, 0], [0, 5, 0]], "indices": [[0, 1, 2]], )",
               keys, '}');
  };
  add_triangles(R"("name": "pair", "instances": [{}, {"transform": {"translate": [4, 0, 0]}}])");
  add_triangles(
      R"("name": "unseen", "visibility": "hidden", "transform": {"translate": [-5, 0, 0]}, "instances": [{"material": "clay"}])");
  place.write(
      "scenes/b.json",
      concat(R"({"background": 1, "camera": {"position": [0, 0, 30], "look_at": [0, 0, 0], "fov": 35}, "objects": [)",
             objects, "]}"));
  place.succeed("render scenes/b.json --size 64x48 --spp 1 --accel bvh --aov id -o b.exr");
  const Imf::InputFile file((place.path() / "b.exr").c_str());
  const std::vector<float> ids = channel_of(place.path() / "b.exr", "id");
  std::map<std::string, int> seen;
  for (const auto& run : nlohmann::json::parse(file.header().typedAttribute<Imf::StringAttribute>("idNames").value()))
    for (int id = run["first"]; id <= run["last"]; id++)
      seen[run["name"]] += std::ranges::count(ids, float(id)) > 0 ? 1 : 0;
  for (int i = 0; i < 20; i++) CHECK(seen[concat('q', i)] == 1);
  CHECK(seen["pair"] == 2);
  CHECK(seen["unseen"] == 0);
}

TEST_CASE("saved cameras give the same pictures") {
  const DataSet place;
  place.succeed(concat("render scenes/a.json --size 64x48 -o first/v#.pfm --save-cameras t.json ",
                       GENERATE("--views 2", "--turntable 2 --ortho", "--views 2 --aperture 0.2")));
  place.succeed("render scenes/a.json --views t.json -o again/{camera}.pfm");
  CHECK(relative_difference(read_pfm(place.path() / "again/v1.pfm"), read_pfm(place.path() / "first/v1.pfm")) < 1e-3);
}

TEST_CASE("rendering some of the views keeps the cameras of the others") {
  const DataSet place;
  const std::string command = "render scenes/a.json --views 4 --size 4x4 -o v#.png --save-cameras ";
  place.succeed(command + "whole.json");
  place.succeed(command + "t.json --frames 2-3");
  place.succeed(command + "t.json --frames 0-1 --skip-existing");
  CHECK(place.same("t.json", "whole.json"));
  place.succeed(command + "t.json --frames 1-1 --fov 90");
  const auto saved = nlohmann::json::parse(place.read("t.json")),
             whole = nlohmann::json::parse(place.read("whole.json"));
  CHECK((saved["fl_y"].get<double>() == Approx(2) && !saved["frames"][1].contains("fl_y")));
  CHECK(saved["frames"][3]["fl_y"] == whole["fl_y"]);
  place.write("other.json", "[1]");
  CHECK(place.run(command + "other.json --frames 1-1").code == 3);
}

TEST_CASE("the views of a data set do not replace its photographs or its file") {
  const DataSet place;
  place.write(
      "set/t.json",
      R"({"camera_angle_x": 1, "camera_model": "OPENCV_FISHEYE", "frames": [{"file_path": "./train/a", "mask_path": "m.png",
    "transform_matrix": [[1, 0, 0, 101], [0, 1, 0, 0], [0, 0, 1, 9], [0, 0, 0, 1]]}]})");
  const std::string command = "render scenes/a.json --views set/t.json --size 4x4 -o set/train/{camera}.png";
  place.succeed(command);
  const Outcome again = place.run(command + " --zoom 2");
  CHECK((again.code == 0 && contains(again.errors, "distortion") && contains(again.errors, "--zoom does nothing")));
  CHECK(place.run(command + " --save-cameras set/t.json").code == 2);
  place.write("set/m.png", "a mask");
  CHECK(place.run(command + " --mask set/m.png").code == 2);
  place.write("set/train/a.png", "a photograph");
  CHECK(place.run(command).code == 2);
  CHECK(place.read("set/train/a.png") == "a photograph");
}

TEST_CASE("a panorama's focal length is its height") {
  const DataSet place;
  place.succeed("render scenes/a.json --panorama --size 8x4 -o a.png --save-cameras t.json");
  CHECK(nlohmann::json::parse(place.read("t.json"))["fl_x"] == 4);
}

TEST_CASE("views keep above a ground and all cameras get their names") {
  const DataSet place;
  place.succeed("render scenes/a.json --views 9 --ground --size 4x4 -o v#.png --save-cameras t.json");
  const auto saved = nlohmann::json::parse(place.read("t.json"));
  for (const auto& frame : saved["frames"]) CHECK(matrix_in(frame).z.y > 0);
  CHECK(place.run("render scenes/a.json --views 12 --ground --size 4x4 -o v#.png --save-cameras t.json --skip-existing")
            .code == 2);
  CHECK(contains(place.run("render scenes/a.json --camera all").errors, "no camera"));
  place.succeed(
      R"(render scenes/a.json --size 4x4 --camera all --set camera=[{"name":"../top","position":[0,9,1]},{"position":[9,0,0]}])");
  CHECK((place.has("a_.._top.png") && place.has("a_1.png")));
}

TEST_CASE("depth is steady on a blended surface") {
  const DataSet place;
  const double alpha = GENERATE(0.3, 0.5);
  place.write("scenes/b.json",
              concat(R"({"background": 1, "camera": {"position": [0, 0, 4], "look_at": [0, 0, 0]}, "objects": [
    {"type": "quad", "corner": [-9, -9, 1], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0], "material": {"alpha": )",
                     alpha, R"(}},
    {"type": "quad", "corner": [-9, -9, 2], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0], "visibility": "hidden"},
    {"type": "quad", "corner": [-9, -9, 0], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0]}]})"));
  place.succeed("render scenes/b.json --size 64x48 --spp 1 --aov planar-depth -o b.exr");
  const auto [least, most] = std::ranges::minmax(channel_of(place.path() / "b.exr", "planar_depth.Z"));
  CHECK((least == Approx(alpha < 0.5 ? 4 : 3) && most == Approx(least)));
}
