#include "core/text.h"
#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

const std::string unlit_map =
    R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}})";

// A textured square that fills the picture.
struct Square {
  std::string material;
  std::vector<uint8_t> texels{255, 255, 255, 255};
  std::string sampler = "{}";
  float first_u = 0, last_u = 1;
  std::string rest = R"("background": 0)", flags, more_objects;

  Image render() const {
    const TempFolder folder;
    folder.write("square.gltf", square_gltf("{" + material + "}", sampler));
    folder.write("square.bin", square_buffer(first_u, last_u));
    folder.write("map.png", png_row(texels));
    const std::string scene =
        concat(R"({"camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2}, )", rest,
               R"(, "objects": [{"type": "mesh", "file": "square.gltf"})", more_objects, "]}");
    return render_json(scene, "--size 4x4 --spp 256 --filter box " + flags, {folder.path()}).image;
  }
};

std::vector<long> top_row(const Image& image) {
  std::vector<long> row(image.width);
  for (uint32_t x = 0; x < image.width; x++) row[x] = std::lround(100 * image.color(x, 0).x);
  return row;
}

}  // namespace

TEST_CASE("sRGB 128 is the same as a texel and a PLY vertex colour and a hex colour") {
  const TempFolder folder;
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
  folder.write("grey.ply", header +
                               "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
                               "property list uchar int vertex_indices\nend_header\n"
                               "-9 -9 0 128 128 128\n9 -9 0 128 128 128\n0 9 0 128 128 128\n3 0 1 2\n");
  folder.write("grey.png", png_row({128, 128, 128, 255}));
  folder.write("grey.mtl", "newmtl grey\nKd 1 1 1\nKs 0 0 0\nmap_Kd grey.png\n");
  folder.write("grey.obj", "mtllib grey.mtl\nusemtl grey\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  const auto albedo = [&](const std::string& object) {
    return mean_color(
               render_json(R"({"background": 1, "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0], "fov": 5},
      "objects": [{"type": "mesh", )" +
                               object + "}]}",
                           "--size 8x8 --spp 256", {folder.path()})
                   .image)
        .x;
  };
  CHECK(albedo(R"("file": "grey.obj")") == Approx(0.21586).epsilon(1e-4));
  CHECK(albedo(R"("file": "grey.ply", "material": {"color": "#808080"})") == Approx(0.21586).epsilon(1e-4));
  // Under vertex colours lies a white satin.
  CHECK(albedo(R"("file": "grey.ply")") ==
        Approx(albedo(R"("file": "grey.ply", "material": {"type": "pbr", "color": "#808080"})")).epsilon(0.005));
}

TEST_CASE("textures repeat and clamp and mirror") {
  const auto row = [](int wrap) {
    return top_row(Square{.material = unlit_map,
                          .texels = {0, 0, 0, 255, 255, 255, 255, 255},
                          .sampler = concat(R"({"magFilter": 9728, "wrapS": )", wrap, "}"),
                          .first_u = -1}
                       .render());
  };
  CHECK(row(10497) == std::vector<long>{0, 100, 0, 100});
  CHECK(row(33071) == std::vector<long>{0, 0, 0, 100});
  CHECK(row(33648) == std::vector<long>{100, 0, 0, 100});
}

TEST_CASE("texels are blended in linear light") {
  const Square ramp{
      .material = unlit_map, .texels = {0, 0, 0, 255, 255, 255, 255, 255}, .sampler = R"({"wrapS": 33071})"};
  CHECK(top_row(ramp.render()) == std::vector<long>{0, 25, 75, 100});
}

TEST_CASE("alpha masks and blends") {
  Square veil{.texels = {0, 0, 0, 51, 0, 0, 0, 204}, .sampler = R"({"magFilter": 9728})", .rest = R"("background": 1)"};
  veil.material = unlit_map + R"(, "alphaMode": "MASK")";
  CHECK(top_row(veil.render()) == std::vector<long>{100, 100, 0, 0});
  veil.material = unlit_map + R"(, "alphaMode": "BLEND")";
  const Image blended = veil.render();
  CHECK(mean_color(blended, {0, 0, 2, 4}).x == Approx(0.8).margin(0.03));
  CHECK(mean_color(blended, {2, 0, 2, 4}).x == Approx(0.2).margin(0.03));
}

TEST_CASE("the camera sees through the back of a one-sided surface") {
  Square square{.material = unlit_map, .flags = "--look-from 0,0,-5"};
  CHECK(mean_color(square.render()).x == 0);
  square.material += R"(, "doubleSided": true)";
  CHECK(mean_color(square.render()).x == Approx(1));
}

TEST_CASE("a normal map's red leans to the right and its green upward") {
  const auto lit_from = [](const std::vector<uint8_t>& texel, const char* travel) {
    return mean_color(
               Square{.material = R"("normalTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0},
                               "extensions": {"KHR_materials_specular": {"specularFactor": 0}})",
                      .texels = texel,
                      .rest = concat(R"("lights": [{"type": "directional", "irradiance": 3.14159, "direction": )",
                                     travel, "}]"),
                      .flags = "--max-depth 2"}
                   .render())
        .x;
  };
  const std::vector<uint8_t> right{204, 128, 230, 255}, up{128, 204, 230, 255};  // (0.6, 0, 0.8) and (0, 0.6, 0.8)
  CHECK(lit_from(right, "[-0.6, 0, -0.8]") == Approx(1).margin(0.01));
  CHECK(lit_from(right, "[0.6, 0, -0.8]") == Approx(0.28).margin(0.01));
  CHECK(lit_from(up, "[0, -0.6, -0.8]") == Approx(1).margin(0.01));
  CHECK(lit_from(up, "[0, 0.6, -0.8]") == Approx(0.28).margin(0.01));
}

TEST_CASE("a textured and masked lamp gives the same light whether it is sampled or found") {
  Square lamp{.material = R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}, "alphaMode": "MASK",
                "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0, 0, 0, 1]})",
              .texels = {255, 0, 0, 255, 0, 128, 255, 255, 255, 255, 255, 0},
              .more_objects = R"(, {"type": "quad", "corner": [-3, -3, 1], "edge_u": [6, 0, 0], "edge_v": [0, 6, 0]})"};
  lamp.flags = "--look-from 0,0,0.5 --look-at 0,0,1 --spp 16384";
  const Image sampled = lamp.render();
  lamp.flags += " --light-sampling off";
  const Image found = lamp.render();
  CHECK(mean_color(found).x > 0.05);
  CHECK(relative_error(mean_color(sampled), mean_color(found)) < 0.01);
}

TEST_CASE("a solid absorbs along the path through it") {
  // The ray enters at the square, and leaves through a turned copy of it half a unit further on.
  const Square slab{
      .material = R"("pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0}, "extensions": {
                      "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": 1.01},
                      "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 0.25, "attenuationColor": [1, 0.5, 0.1]}})",
      .rest = R"("background": 1)",
      .more_objects =
          R"(, {"type": "mesh", "file": "square.gltf", "transform": {"scale": [2, 2, -1], "translate": [0, 0, -0.5]}})"};
  CHECK(largest_difference(slab.render(), Color{1, 0.25, 0.01}) < 0.01);
}
