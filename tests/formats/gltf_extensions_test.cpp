#include "formats/gltf_support.h"
#include "scene/texels.h"
#include "staging/summary.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// A smooth triangle with this material. Texture 0 is one texel, of 20, 40, 60 and 80 %.
struct Extended {
  explicit Extended(const std::string& json) {
    GltfFile file;
    file.add_floats("VEC2", 3, {0, 0, 0, 1, 1, 0});
    file.add_floats("VEC3", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.add_view(tga_image({51, 102, 153, 204}));
    file.set_in_primitive("", R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2}, "material": 0})");
    file.set("/images/0/bufferView", "3");
    file.set("/textures/0/source", "0");
    file.set("/materials/0", json);
    scene = file.scene();
    REQUIRE(file.warnings.empty());
    material = scene.materials.at(0);
  }

  Texel texel(TextureSlot slot) const {
    return used_texel(scene.textures.at(material.texture(slot).texture), 0, material.texture(slot), slot);
  }

  Scene scene;
  Material material;
};

}  // namespace

TEST_CASE("glTF: specular-glossiness replaces the core material") {
  const Extended extended(R"({"alphaMode": "BLEND",
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
    "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.1, 0.2, 0.3, 0.4],
      "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}}})");
  const Material& material = extended.material;
  CHECK(material.color == Color{0.1, 0.2, 0.3});
  CHECK(std::array{material.alpha, material.metallic} == std::array{0.4, 0.0});
  CHECK(material.texture(TextureSlot::color).texture < 0);
  CHECK(material.texture(TextureSlot::metallic_roughness).texture < 0);
  CHECK(is_near(material.specular_color * square((material.ior - 1) / (material.ior + 1)), {1, 0.5, 0}));
  CHECK(extended.texel(TextureSlot::specular_color)[1] == Approx(srgb_to_linear(0.4)));
  CHECK(material.roughness * extended.texel(TextureSlot::roughness)[1] == Approx(1 - 0.5 * 0.8));
}

TEST_CASE("glTF: sheen and diffuse transmission") {
  const Extended extended(R"({"extensions": {
    "KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0.5], "sheenRoughnessFactor": 0.25, "sheenRoughnessTexture": {"index": 0}},
    "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.75, "diffuseTransmissionColorFactor": [0, 1, 0],
      "diffuseTransmissionColorTexture": {"index": 0}}}})");
  const Material& material = extended.material;
  CHECK(material.sheen_color == Color{1, 0, 0.5});
  CHECK(material.sheen_roughness * extended.texel(TextureSlot::sheen_roughness)[3] == Approx(0.2));
  CHECK(material.diffuse_transmission == 0.75);
  CHECK(material.diffuse_transmission_color == Color{0, 1, 0});
  CHECK(extended.texel(TextureSlot::diffuse_transmission_color)[1] == Approx(srgb_to_linear(0.4)));
}

TEST_CASE("glTF: anisotropy turns in radians, and its mesh gets tangents") {
  const Extended extended(
      R"({"extensions": {"KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 0.5235988}}})");
  CHECK(extended.material.anisotropy == 0.5);
  CHECK(extended.material.anisotropy_rotation == Approx(30));
  CHECK(extended.scene.meshes.at(0).tangents.at(0)[1] == Approx(1));
}

TEST_CASE("glTF: a film's texture runs from its least thickness to its greatest") {
  const auto film = [](const std::string& keys) {
    return Extended(R"({"extensions": {"KHR_materials_iridescence": {"iridescenceFactor": 1)" + keys + "}}}");
  };
  CHECK(film("").material.iridescence_thickness == 400);
  for (const double at_white : {600.0, 0.0}) {
    const Extended textured =
        film(concat(R"(, "iridescenceThicknessTexture": {"index": 0}, "iridescenceThicknessMaximum": )", at_white));
    CHECK(textured.material.iridescence_thickness * textured.texel(TextureSlot::iridescence_thickness)[1] ==
          Approx(std::lerp(100, at_white, 0.4)));
  }
}

TEST_CASE("glTF: --variant chooses materials by name") {
  GltfFile file;
  file.set("/materials", R"([{"name": "own"}, {"name": "red"}])");
  file.set("/extensions/KHR_materials_variants/variants", R"([{"name": "plain"}, {"name": "rose"}, {"name": "wine"}])");
  file.set_in_primitive("/material", "0");
  file.set_in_primitive("/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [1, 2]}])");
  const std::filesystem::path path = file.folder.write("variants.glb", file.glb());
  const auto material_in = [&](const std::string& variant) {
    const SettingDefinition& option = *std::ranges::find(setting_definitions(), "variant", &SettingDefinition::name);
    const Scene scene = load_scene(path, {.flags = {{&option, variant}}}).scene;
    return scene.materials.at(scene.meshes.at(0).material).name;
  };
  CHECK(material_in("") == "own");
  CHECK(material_in("plain") == "own");
  CHECK(material_in("wine") == "red");
  CHECK(contains(error_message(ExitCode::input, [&] { material_in("blue"); }), "plain, rose, wine"));
  CHECK(summarize(path, {}).variants == std::vector<std::string>{"plain", "rose", "wine"});
}
