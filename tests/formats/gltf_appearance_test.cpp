#include "formats/gltf_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static Scene with_material(GltfFile& file, const std::string& material) {
  file.set_in_primitive("/material", "0");
  file.set("/materials/0", material);
  return file.scene();
}

TEST_CASE("glTF: an empty material has the defaults of the specification") {
  GltfFile file;
  const Material material = with_material(file, "{}").materials.at(0);
  CHECK(material.type == MaterialType::pbr);
  CHECK(material.color == Color::all(1));
  CHECK(std::array{material.metallic, material.roughness, material.ior} == std::array{1.0, 1.0, 1.5});
  CHECK(material.thin_walled);
  CHECK_FALSE(material.double_sided);
}

TEST_CASE("glTF: material extensions") {
  GltfFile file;
  const Material material =
      with_material(file, R"({"emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25,
    "extensions": {
      "KHR_materials_emissive_strength": {"emissiveStrength": 4},
      "KHR_materials_transmission": {"transmissionFactor": 1},
      "KHR_materials_ior": {"ior": 1.25},
      "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2, "attenuationColor": [1, 0.25, 1]},
      "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 0, 0]},
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.75},
      "KHR_materials_dispersion": {}}})")
          .materials.at(0);
  CHECK(material.emission == Color{4, 2, 0});
  CHECK(material.alpha_mode == AlphaMode::mask);
  CHECK(std::array{material.alpha_cutoff, material.transmission, material.ior, material.specular, material.clearcoat} ==
        std::array{0.25, 1.0, 1.25, 0.5, 0.75});
  CHECK(material.specular_color == Color{1, 0, 0});
  CHECK_FALSE(material.thin_walled);
  CHECK(is_near(material.absorption, {0, std::log(2), 0}));
  REQUIRE(file.warnings.size() == 1);
  CHECK(contains(file.warnings[0], "KHR_materials_dispersion"));
  CHECK(with_material(file, R"({"extensions": {"KHR_materials_unlit": {}}})").materials.at(0).type ==
        MaterialType::unlit);
}

TEST_CASE("glTF: a WebP texture with a sampler and a transform on a third UV set") {
  GltfFile file;
  file.add_floats("VEC2", 3, {0, 0, 1, 0, 0, 0.5});
  file.add_view(webp_image({1, 2, 3, 255, 4, 5, 6, 255}));
  file.set_in_primitive("/attributes/TEXCOORD_2", "1");
  file.set("/images", R"([{"uri": "unused.png"}, {"bufferView": 2}])");
  file.set("/samplers/0", R"({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})");
  file.set("/textures/0", R"({"source": 0, "sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
  const Scene scene = with_material(file, R"({"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform":
      {"texCoord": 2, "offset": [5, 6], "rotation": 1.5707963268, "scale": [2, 3]}}}})");
  CHECK(file.warnings.empty());
  REQUIRE(is_valid(scene));
  const TextureUse use = scene.materials.at(0).texture(TextureSlot::normal);
  CHECK(scene.textures.at(use.texture).rgba == std::vector<uint8_t>{1, 2, 3, 255, 4, 5, 6, 255});
  CHECK(scene.meshes.at(0).uvs[use.uv_set].at(2) == std::array{0.0F, 0.5F});
  CHECK((use.nearest && use.wrap_u == Wrap::clamp && use.wrap_v == Wrap::mirror));
  const std::array<float, 6> expected{0, 3, 5, -2, 0, 6};
  for (size_t i = 0; i < 6; i++) CHECK(use.uv_transform[i] == Approx(expected[i]).margin(1e-6));
}

TEST_CASE("glTF: a missing texture is a warning that names it") {
  GltfFile file;
  file.set("/images/0/uri", R"("absent.png")");
  file.set("/textures/0/source", "0");
  const Scene scene = with_material(file, R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  CHECK(scene.materials.at(0).texture(TextureSlot::color).texture < 0);
  CHECK(contains(file.warnings.at(0), "absent.png"));
}

TEST_CASE("glTF: cameras are named and placed") {
  GltfFile file;
  file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1.5707963268, "znear": 0.5}},
      {"name": "plan", "type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
  file.set("/nodes", R"([{"name": "side", "camera": 0, "children": [1], "translation": [5, 0, 0],
                          "rotation": [0, 0.7071, 0, 0.7071], "scale": [4, 4, 4]}, {"camera": 1}])");
  const std::vector<Camera> cameras = file.scene().cameras;
  REQUIRE(cameras.size() == 2);
  CHECK(cameras[0].name == "side");
  CHECK(cameras[0].fov == Approx(90));
  CHECK(is_near(cameras[0].look_at, {4, 0, 0}));
  CHECK(cameras[1].name == "plan");
  CHECK(cameras[1].ortho_height == 6);
}

TEST_CASE("glTF: lights follow their nodes, and keep their units") {
  GltfFile file;
  const std::string lights = "/extensions/KHR_lights_punctual/lights";
  file.set(lights, R"([{"type": "spot", "intensity": 20, "color": [1, 0.5, 0], "spot": {}}, {"type": "directional"}])");
  file.set("/nodes",
           R"([{"children": [1], "translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
      {"rotation": [-0.7071, 0, 0, 0.7071], "extensions": {"KHR_lights_punctual": {"light": 1}}}])");
  const Light spot = file.scene().lights.at(0);
  CHECK(spot.strength == Color{20, 10, 0});
  CHECK(spot.position == Vec3{1, 2, 3});
  CHECK(spot.outer_angle == Approx(45));
  file.set(lights + "/1/intensity", "1366");
  const Scene bright = file.scene();
  CHECK(bright.lights.at(0).strength.x == 20);
  CHECK(bright.lights.at(1).strength == Color::all(1366));
  CHECK(is_near(bright.lights[1].direction, {0, -1, 0}));
}
