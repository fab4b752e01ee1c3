// The general shapes, through the real kernels.
#include <cmath>

#include "core/text.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/lanes.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

struct SampleShape {
  std::string type, other_keys;
  std::vector<std::pair<std::string, Vec3>> points;  // within 1 of the origin
  double shadow;                                     // its area, seen along z
  bool is_closed = false;

  std::string at(Vec3 origin) const {
    std::string keys = concat(R"("radius": 0.4, "type": ")", type, "\", ", other_keys);
    for (const auto& [key, point] : points)
      keys += concat(", \"", key, "\": [", point.x + origin.x, ", ", point.y + origin.y, ", ", point.z + origin.z, "]");
    return keys;
  }
};

std::vector<SampleShape> sample_shapes() {
  const double cosine = std::sqrt(0.75), circle = pi * square(0.4);
  std::vector<SampleShape> shapes{
      {"disc", R"("normal": [0, 0, -3])", {{"center", {}}}, circle},
      {"disc", R"("normal": [0.3, 0.4, 0.8660254])", {{"center", {0.1, 0, 0}}}, circle * cosine}};
  for (const std::string ends : {"open", "capped", "round"}) {
    const std::string key = concat(R"("ends": ")", ends, '"');
    const bool is_closed = ends != "open";
    const double balls = ends == "round" ? circle : 0;
    // Slanted, its rims are ellipses that do not overlap, so nothing shows through an open one.
    const Vec3 half{0.32, 0.24, 0.3};
    shapes.push_back({"cylinder", key, {{"from", {-0.5, 0, 0}}, {"to", {0.5, 0, 0}}}, 0.8 + balls, is_closed});
    shapes.push_back(
        {"cylinder", key, {{"from", {0, 0, 0.5}}, {"to", {0, 0, -0.5}}}, is_closed ? circle : 0, is_closed});
    shapes.push_back({"cylinder",
                      key,
                      {{"from", -half}, {"to", half}},
                      0.64 + (ends == "round" ? circle : 0.6 * circle),
                      is_closed});
  }
  return shapes;
}

// The unused materials give every case the same variant of the kernels.
Image shape_under_white_sky(const SampleShape& shape, std::string_view material) {
  return render_json(concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
    "render": {"size": [16, 16], "spp": 1024, "max_depth": 512, "filter": "box"}, "background": 1,
    "materials": {"unused glass": {"type": "glass"}, "unused pbr": {"type": "pbr", "transmission": 1}},
    "objects": [{)",
                            shape.at({}), R"(, "material": )", material, "}]}"))
      .image;
}

// A row of each sample shape, as a wall, as glass and as a lamp, beside spheres and over a floor.
Rendered render_shape_crowd(const std::string& flags) {
  std::string objects = R"({"type": "quad", "corner": [-9, -9, -1], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0]},
      {"type": "sphere", "center": [0.6, 0.6, 0], "radius": 0.3})";
  const char* materials[] = {R"({"color": 0.7})", R"({"type": "glass"})", R"({"color": 0.2, "emission": [2, 1, 3]})"};
  double x = -3;
  for (const SampleShape& shape : sample_shapes()) {
    for (int row = 0; row < 3; row++)
      objects += concat(", {", shape.at({x, 2.0 * row - 2, 0.1 * x}), R"(, "material": )", materials[row], "}");
    x += 0.9;
  }
  return render_json(concat(R"({"camera": {"position": [1, -6, 7], "look_at": [0, 0, 0]}, "background": 0.3,
      "render": {"size": [24, 16], "spp": 64}, "objects": [)",
                            objects, "]}"),
                     flags);
}

}  // namespace

TEST_CASE("each shape hides as much of the sky as its outline says", "[repetitive]") {
  for (const SampleShape& shape : sample_shapes()) {
    CAPTURE(shape.at({}));
    CHECK(4 * (1 - mean_color(shape_under_white_sky(shape, R"({"color": 0})")).x) ==
          Approx(shape.shadow).margin(0.003));
  }
}

TEST_CASE("white shapes vanish under a uniform sky", "[repetitive]") {
  for (const SampleShape& shape : sample_shapes()) {
    std::vector materials{R"({"color": 1})", R"({"type": "pbr", "color": 1, "transmission": 1})"};
    if (shape.is_closed) materials.push_back(R"({"type": "glass"})");
    for (const char* material : materials) {
      CAPTURE(shape.at({}), material);
      const Image image = shape_under_white_sky(shape, material);
      CHECK(relative_error(mean_color(image), Color::all(1)) < 0.002);
      CHECK(largest_difference(image, Color::all(1)) < 0.1);
    }
  }
}

TEST_CASE("a glowing shape gives the same light whether or not it is sampled") {
  for (const SampleShape& shape : sample_shapes()) {
    CAPTURE(shape.at({}));
    const std::string scene =
        concat(R"({"camera": {"position": [0, 0, -0.95], "look_at": [0, 0, -2], "ortho_height": 2},
      "render": {"size": [8, 8], "max_depth": 2},
      "objects": [{"type": "quad", "corner": [-9, -9, -1.2], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0]}, {)",
               shape.at({}), R"(, "material": {"color": 0, "emission": 5}}]})");
    const Image sampled = render_json(scene, "--spp 1024").image;
    const Image unsampled = render_json(scene, "--spp 16384 --light-sampling off").image;
    CHECK(relative_error(mean_color(sampled), mean_color(unsampled)) < 0.01);
    CHECK(relative_difference(sampled, unsampled) < 0.03);
  }
}

TEST_CASE("a disc that lies flush with a ceiling shows and lights the floor by its form factor") {
  const std::string scene = R"({"camera": {"position": [0, 0, 0.5], "look_at": [0, 0, -1], "ortho_height": 0.01},
      "render": {"size": [4, 4], "spp": 256, "max_depth": 2}, "objects": [
      {"type": "quad", "corner": [-9, -9, 0], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0], "material": {"color": 1}},
      {"type": "quad", "corner": [-9, -9, 1.3], "edge_u": [18, 0, 0], "edge_v": [0, 18, 0]},
      {"type": "disc", "center": [0, 0, 1.3], "normal": [0, 0, -1], "radius": 0.65, "material": {"color": 0, "emission": 5}}]})";
  CHECK(relative_error(mean_color(render_json(scene).image), Color::all(1)) < 0.005);
  CHECK(largest_difference(render_json(scene, "--look-at 0.1,0.1,1.3").image, Color::all(5)) < 1e-4);
}

TEST_CASE("shapes give one picture in every structure and schedule") {
  AT_EACH_WIDTH;
  const Image listed = render_shape_crowd("--accel list").image;
  CHECK(largest_difference(listed, Color::all(0.3)) > 1);
  for (const char* method : {"list --schedule wavefront", "bvh --schedule tiled", "bvh --schedule wavefront",
                             "grid --schedule persistent"}) {
    CAPTURE(method);
    const Rendered other = render_shape_crowd(concat("--lanes ", lanes, " --accel ", method));
    CHECK(std::string_view(method).starts_with(other.stats.text("accel")));
    CHECK(relative_difference(other.image, listed) < 0.002);
  }
}

TEST_CASE("shapes are counted and framed") {
  const TempFolder folder;
  for (const SampleShape& shape : sample_shapes()) {
    CAPTURE(shape.at({}));
    const auto file = folder.write("a.json", concat(R"({"background": 1, "objects": [{)", shape.at({500, 0, 0}),
                                                    R"(, "material": {"color": 0}}]})"));
    CHECK(Report{run_raykiln(words("info a.json --json"), {folder.path()}).output}.number(shape.type + "s") == 1);
    const Image image = render_file(file, "--size 16x16 --spp 16 --filter box").image;
    CHECK(mean_color(image).x < 0.95);
    for (const Region edge : {Region{0, 0, 1, 1}, {15, 0, 1, 1}, {0, 15, 1, 1}, {15, 15, 1, 1}})
      CHECK(mean_color(image, edge).x == 1);
  }
}

TEST_CASE("a checkpoint does not resume once a shape has changed") {
  const TempFolder folder;
  const auto render = [&](const SampleShape& shape, const char* checkpoint) {
    folder.write("a.json", concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0]}, "objects": [{)",
                                  shape.at({}), "}]}"));
    return run_raykiln(words(concat("render a.json --size 4x4 --spp 1 --checkpoint ", checkpoint)), {folder.path()});
  };
  const std::vector<SampleShape> shapes = sample_shapes();
  for (size_t i = 0; i + 1 < shapes.size(); i++) {
    const std::string checkpoint = concat(i, ".rkfilm");
    CHECK(render(shapes[i], checkpoint.c_str()).code == 0);
    CHECK(contains(render(shapes[i + 1], checkpoint.c_str()).errors, "objects differ"));
  }
}

TEST_CASE("no light gets into a capped cylinder at its rim") {
  const Rendered render = render_json(R"({"background": 100, "camera": {"position": [0, 0, 0], "look_at": [0, 0, -1]},
      "objects": [{"type": "cylinder", "from": [0, 0, -3], "to": [0, 0, 3], "radius": 1, "material": {"color": 1}}]})",
                                      "--size 96x64 --spp 64");
  CHECK(largest_difference(render.image, Color{}) == 0);
}
