#include "core/text.h"
#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

class MeshFolder {
 public:
  MeshFolder() {
    folder.write("ball.obj", smooth_ball_obj());
    folder.write("cube.obj", cube_obj());
  }
  Rendered render(const std::string& scene, std::string_view flags) const {
    return render_json(scene, flags, {folder.path()});
  }

  TempFolder folder;
};

std::string ball_scene(const std::string& material, const std::string& lighting) {
  return concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2}, )", lighting,
                R"(, "objects": [{"type": "mesh", "file": "ball.obj", "material": )", material, "}]}");
}

// A lamp, a ball and a slab, all meshes, at some size and place.
std::string still_life(double size, double offset) {
  const auto at = [&](double x, double y, double z) {
    return concat(std::fixed, "[", offset + size * x, ",", size * y, ",", size * z - offset, "]");
  };
  const auto mesh = [&](const char* file, const char* material, Vec3 scale, const std::string& place) {
    return concat(R"({"type": "mesh", "file": ")", file, R"(", "material": )", material,
                  R"(, "transform": {"scale": [)", scale.x * size, ",", scale.y * size, ",", scale.z * size,
                  R"(], "translate": )", place, "}}");
  };
  return concat(R"({"render": {"size": [32, 24]}, "camera": {"position": )", at(0, 2, 7), R"(, "look_at": )",
                at(0, 1, 0), R"(}, "objects": [)", mesh("cube.obj", "{}", {5, 0.5, 5}, at(0, -0.5, 0)), ",",
                mesh("ball.obj", R"({"type": "pbr", "metallic": 1})", {-1, 1, 1}, at(-1, 1, 0)), ",",
                mesh("cube.obj", R"({"emission": 4})", {0.5, 0.5, 0.5}, at(1.5, 1.5, 0)), "]}");
}

// A row of balls that is long enough to be instanced, of which the camera sees the first.
std::string row_of_balls(int count) {
  std::string objects;
  for (int i = 0; i < count; i++)
    objects += concat(i > 0 ? "," : "", R"({"type": "mesh", "file": "ball.obj", "material": {"type": "glass"},
      "transform": {"scale": [-1, 0.6, 0.8], "rotate": [20, 30, 40], "translate": [)",
                      1000 * i, ", 0, 0]}}");
  return concat(R"({"render": {"size": [32, 32], "spp": 256}, "background": "studio",
    "camera": {"position": [0, 0, 4], "look_at": [0, 0, 0]}, "objects": [)",
                objects, "]}");
}

}  // namespace

TEST_CASE("a smooth ball of 80 triangles has no dark rim") {
  const std::string material = GENERATE(R"({"type": "mirror"})", R"({"color": 1})", R"({"type": "glass"})");
  const Image image =
      MeshFolder().render(ball_scene(material, R"("background": 1)"), "--size 48x48 --spp 64 --max-depth 256").image;
  CAPTURE(material);
  CHECK(relative_error(mean_color(image), Color::all(1)) < 0.002);
  CHECK(largest_difference(image, Color::all(1)) < 0.1);
}

TEST_CASE("a smooth ball of 80 triangles has no stepped shadow edge") {
  const std::string sun = R"("lights": [{"type": "directional", "direction": [-0.8, -0.6, 0], "irradiance": 3.14159}])";
  constexpr uint32_t side = 64;
  const Image image =
      MeshFolder().render(ball_scene(R"({"color": 1})", sun), "--size 64x64 --spp 16 --max-depth 2").image;
  double worst = 0;
  for (uint32_t row = 0; row < side; row++) {
    for (uint32_t column = 0; column < side; column++) {
      const double x = (column + 0.5) * 2 / side - 1, y = 1 - (row + 0.5) * 2 / side;
      if (std::hypot(x, y) < 0.85)
        worst = std::max(worst, std::abs(image.color(column, row).x - std::max(0.8 * x + 0.6 * y, 0.0)));
    }
  }
  CHECK(worst < 0.07);  // the edge of a shadowed facet is a step of 0.2
}

TEST_CASE("meshes give the same picture at any size and place") {
  const MeshFolder files;
  const Image original = files.render(still_life(1, 0), "--spp 2048").image;
  const auto [size, offset] = GENERATE(table<double, double>({{1e-4, 0}, {1e4, 0}, {1, 8e5}}));
  const BlockComparison comparison =
      compare_blocks(files.render(still_life(size, offset), "--spp 2048").image, original);
  CAPTURE(size, offset, comparison);
  CHECK(comparison.passes(0.001));
}

TEST_CASE("emitting triangles converge to the same picture with and without light sampling") {
  const MeshFolder files;
  const Rendered sampled = files.render(still_life(1, 0), "--spp 1024");
  const Rendered found = files.render(still_life(1, 0), "--spp 8192 --light-sampling off");
  const BlockComparison comparison = compare_blocks(sampled.image, found.image);
  CAPTURE(comparison);
  CHECK(comparison.passes());
  CHECK(sampled.stats.number("rays") / 1024 > 1.1 * found.stats.number("rays") / 8192);
}

TEST_CASE("a list of triangles gives the picture that the BVH does", "[slow]") {
  const MeshFolder files;
  const Rendered list = files.render(still_life(1, 0), "--spp 64 --accel list");
  const Rendered tree = files.render(still_life(1, 0), "--spp 64");
  CHECK(list.stats.text("accel") == "list");
  CHECK(tree.stats.text("accel") == "bvh");
  CHECK(compare_blocks(list.image, tree.image).passes(0.001));
}

TEST_CASE("spheres in the BVH give the picture that the list does", "[slow]") {
  const Rendered list = render_file(source_path("scenes/marbles.json"), "--size 64x48 --spp 64 --accel list");
  const Rendered tree = render_file(source_path("scenes/marbles.json"), "--size 64x48 --spp 64 --accel bvh");
  CHECK(list.stats.text("accel") == "list");
  CHECK(tree.stats.text("accel") == "bvh");
  CHECK(compare_blocks(tree.image, list.image).passes(0.001));
}

TEST_CASE("a mesh picture has the same bytes whatever the dispatch size") {
  const MeshFolder files;
  CHECK(files.render(still_life(1, 0), "--spp 64").image.values ==
        files.render(still_life(1, 0), "--spp 64 --dispatch-ms 0.05 --threads 1").image.values);
}

TEST_CASE("an instance looks like a copy and costs only its transform") {
  const MeshFolder files;
  const Rendered one = files.render(row_of_balls(1), ""), many = files.render(row_of_balls(2001), "");
  const BlockComparison comparison = compare_blocks(many.image, one.image);
  CAPTURE(comparison);
  CHECK(comparison.passes(0.001));
  // Each also has a material of its own. A copy of the ball would take over 5,000 bytes.
  CHECK((many.stats.number("device_bytes") - one.stats.number("device_bytes")) / 2000 < 500);
}

TEST_CASE("no light gets into a closed mesh") {
  const Image image =
      MeshFolder()
          .render(R"({"background": 1000, "camera": {"position": [0, 0, 0], "look_at": [1, 1, 1], "fov": 120},
    "lights": [{"type": "directional", "direction": [-1, -1, -1], "irradiance": 1000}],
    "objects": [{"type": "mesh", "file": "cube.obj", "material": {"color": 0.9}}]})",
                  "--size 33x33 --spp 64")
          .image;
  CHECK(largest_difference(image, Color{}) == 0);
}

TEST_CASE("an emitter without area and normals without length leave every pixel finite") {
  const MeshFolder files;
  files.folder.write("odd.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvn 0 0 0\nf 1//1 2//1 3//1\nf 1//1 1//1 2//1\n");
  const Rendered odd = files.render(R"({"background": 1, "objects": [
    {"type": "mesh", "file": "odd.obj", "material": {"color": 0.5, "emission": 0.5}}]})",
                                    "--size 16x16 --spp 16");
  CHECK(largest_difference(odd.image, Color::all(1)) < 1e-4);
  CHECK(odd.stats.number("rejected_samples") == 0);
}

TEST_CASE("quads beyond the list's few become triangles") {
  std::string quads;
  for (int i = 0; i < 400; i++)
    quads += concat(i > 0 ? "," : "", R"({"type": "quad", "edge_u": [1, 0, 0], "edge_v": [0, 1, 0], "corner": [)",
                    i % 20, ",", i / 20, R"(, 0], "material": {"color": 0, "emission": )", 1 + i, "}}");
  const Rendered wall =
      render_json(concat(R"({"camera": {"position": [10, 10, 5], "look_at": [10, 10, 0], "ortho_height": 20},
    "objects": [)",
                         quads, "]}"),
                  "--size 20x20 --spp 4 --filter box");
  CHECK(wall.stats.text("accel") == "bvh");
  CHECK(wall.image.color(0, 19).x == Approx(1));
  CHECK(wall.image.color(19, 0).x == Approx(400));
  CHECK(mean_color(wall.image).x == Approx(200.5));
}

TEST_CASE("a mesh render is clean under Oclgrind", "[slow]") {
  SKIP_UNLESS(is_installed("oclgrind"), "oclgrind is not installed");
  const MeshFolder files;
  const Rendered render = render_json(still_life(1, 0), "--size 6x4 --spp 2 --caustics off --device auto --lanes 1 -q",
                                      {files.folder.path(), {}, {"oclgrind", "--data-races", "--uninitialized"}});
  CHECK(render.stats.text("devices/0") == "Oclgrind Simulator");
  CHECK(mean(mean_color(render.image)) > 0);
  INFO(render.messages);
  CHECK(render.messages.empty());
}
