#include "formats/gltf/materials.h"

#include <utility>

#include "formats/gltf/extensions.h"
#include "formats/gltf/textures.h"
#include "formats/model.h"

namespace raykiln::gltf {
namespace {

Color to_color(const std::vector<double>& rgb) { return max(Color{rgb[0], rgb[1], rgb[2]}, Color{}); }

Color to_reflectance(Color color) { return min(max(color, Color{}), Color::all(1)); }

class MaterialConverter {
 public:
  MaterialConverter(const Document& document, int index, const MessageSink& warn)
      : document_(document), source_(document.at(document.model.materials, index, "material")), warn_(warn) {}

  ConvertedMaterial convert() {
    read_color();
    if (extension(source_, "KHR_materials_unlit")) {
      material_.type = MaterialType::unlit;
    } else {
      read_surface();
      read_transmission();
      read_specular();
      read_clearcoat();
      read_sheen();
      read_anisotropy();
      read_iridescence();
      read_diffuse_transmission();
      read_specular_glossiness();
    }
    const UvSources uv_sources = assign_uv_sets(document_, material_, warn_);
    return {std::move(material_), uv_sources};
  }

 private:
  void read_color() {
    const tinygltf::PbrMetallicRoughness& pbr = source_.pbrMetallicRoughness;
    material_.name = source_.name;
    material_.color = to_reflectance(to_color(pbr.baseColorFactor));
    material_.alpha_mode = source_.alphaMode == "MASK"    ? AlphaMode::mask
                           : source_.alphaMode == "BLEND" ? AlphaMode::blend
                                                          : AlphaMode::opaque;
    if (material_.alpha_mode != AlphaMode::opaque) material_.alpha = to_fraction(pbr.baseColorFactor[3]);
    material_.alpha_cutoff = source_.alphaCutoff;
    material_.double_sided = source_.doubleSided;
    use_core_texture(TextureSlot::color, pbr.baseColorTexture);
  }

  // The occlusion texture is left out: a path tracer finds the real thing.
  void read_surface() {
    const tinygltf::PbrMetallicRoughness& pbr = source_.pbrMetallicRoughness;
    material_.type = MaterialType::pbr;
    material_.metallic = to_fraction(pbr.metallicFactor);
    material_.roughness = to_fraction(pbr.roughnessFactor);
    material_.normal_scale = source_.normalTexture.scale;
    const double strength = extension(source_, "KHR_materials_emissive_strength").number("emissiveStrength", 1);
    material_.emission = to_color(source_.emissiveFactor) * std::max(strength, 0.0);
    use_core_texture(TextureSlot::metallic_roughness, pbr.metallicRoughnessTexture);
    use_core_texture(TextureSlot::normal, source_.normalTexture);
    if (material_.emits()) use_core_texture(TextureSlot::emission, source_.emissiveTexture);
  }

  void read_transmission() {
    const Properties transmission = extension(source_, "KHR_materials_transmission");
    material_.transmission = to_fraction(transmission.number("transmissionFactor", 0));
    if (material_.transmission > 0) use_texture(TextureSlot::transmission, transmission.object("transmissionTexture"));

    const Properties volume = extension(source_, "KHR_materials_volume");
    material_.thin_walled = volume.number("thicknessFactor", 0) <= 0;
    const double distance = volume.number("attenuationDistance", 0);
    if (material_.thin_walled || distance <= 0) return;
    const Color remaining = volume.vector("attenuationColor", Color::all(1));
    for (int channel = 0; channel < 3; channel++)
      material_.absorption[channel] = -std::log(std::clamp(remaining[channel], 1e-9, 1.0)) / distance;
  }

  void read_specular() {
    // 0 stands for an infinite index, which reflects everything.
    const double ior = extension(source_, "KHR_materials_ior").number("ior", 1.5);
    material_.ior = ior == 0 ? 1e4 : std::max(ior, 1.0);
    const Properties specular = extension(source_, "KHR_materials_specular");
    material_.specular = to_fraction(specular.number("specularFactor", 1));
    material_.specular_color = max(specular.vector("specularColorFactor", Color::all(1)), Color{});
    use_texture(TextureSlot::specular, specular.object("specularTexture"));
    use_texture(TextureSlot::specular_color, specular.object("specularColorTexture"));
  }

  void read_clearcoat() {
    const Properties coat = extension(source_, "KHR_materials_clearcoat");
    material_.clearcoat = to_fraction(coat.number("clearcoatFactor", 0));
    if (material_.clearcoat == 0) return;
    material_.clearcoat_roughness = to_fraction(coat.number("clearcoatRoughnessFactor", 0));
    material_.clearcoat_normal_scale = coat.object("clearcoatNormalTexture").number("scale", 1);
    use_texture(TextureSlot::clearcoat, coat.object("clearcoatTexture"));
    use_texture(TextureSlot::clearcoat_roughness, coat.object("clearcoatRoughnessTexture"));
    use_texture(TextureSlot::clearcoat_normal, coat.object("clearcoatNormalTexture"));
  }

  void read_sheen() {
    const Properties sheen = extension(source_, "KHR_materials_sheen");
    material_.sheen_color = to_reflectance(sheen.vector("sheenColorFactor", {}));
    if (max_component(material_.sheen_color) == 0) return;
    material_.sheen_roughness = to_fraction(sheen.number("sheenRoughnessFactor", 0));
    use_texture(TextureSlot::sheen_color, sheen.object("sheenColorTexture"));
    use_texture(TextureSlot::sheen_roughness, sheen.object("sheenRoughnessTexture"));
  }

  // One texture has the direction in red and green, and the strength in blue.
  void read_anisotropy() {
    const Properties anisotropy = extension(source_, "KHR_materials_anisotropy");
    material_.anisotropy = to_fraction(anisotropy.number("anisotropyStrength", 0));
    if (material_.anisotropy == 0) return;
    material_.anisotropy_rotation = std::remainder(anisotropy.number("anisotropyRotation", 0), 2 * pi) / radians(1);
    use_texture(TextureSlot::anisotropy, anisotropy.object("anisotropyTexture"));
    use_texture(TextureSlot::anisotropy_direction, anisotropy.object("anisotropyTexture"));
  }

  void read_iridescence() {
    const Properties film = extension(source_, "KHR_materials_iridescence");
    material_.iridescence = to_fraction(film.number("iridescenceFactor", 0));
    if (material_.iridescence == 0) return;
    material_.iridescence_ior = std::clamp(film.number("iridescenceIor", 1.3), 1.0, 20.0);
    use_texture(TextureSlot::iridescence, film.object("iridescenceTexture"));
    const double at_black = std::clamp(film.number("iridescenceThicknessMinimum", 100), 0.0, 1e5);
    const double at_white = std::clamp(film.number("iridescenceThicknessMaximum", 400), 0.0, 1e5);
    TextureUse& use = use_texture(TextureSlot::iridescence_thickness, film.object("iridescenceThicknessTexture"));
    material_.iridescence_thickness = at_white;
    if (use.texture < 0 || at_black == at_white) {
      use = {};
      return;
    }
    // The minimum may be the greater.
    material_.iridescence_thickness = std::max(at_black, at_white);
    use.low = Color::all(at_black / material_.iridescence_thickness);
    use.high = Color::all(at_white / material_.iridescence_thickness);
  }

  void read_diffuse_transmission() {
    const Properties leaf = extension(source_, "KHR_materials_diffuse_transmission");
    material_.diffuse_transmission = to_fraction(leaf.number("diffuseTransmissionFactor", 0));
    if (material_.diffuse_transmission == 0) return;
    material_.diffuse_transmission_color = to_reflectance(leaf.vector("diffuseTransmissionColorFactor", Color::all(1)));
    use_texture(TextureSlot::diffuse_transmission, leaf.object("diffuseTransmissionTexture"));
    use_texture(TextureSlot::diffuse_transmission_color, leaf.object("diffuseTransmissionColorTexture"));
  }

  // It takes the place of the core material: a dielectric whose head-on reflectance is the specular colour.
  void read_specular_glossiness() {
    const Properties source = extension(source_, "KHR_materials_pbrSpecularGlossiness");
    if (!source) return;
    material_.color = to_reflectance(source.vector("diffuseFactor", Color::all(1)));
    if (material_.alpha_mode != AlphaMode::opaque)
      material_.alpha = to_fraction(source.number_at("diffuseFactor", 3, 1));
    use_texture(TextureSlot::color, source.object("diffuseTexture"));

    material_.metallic = 0, material_.ior = 1.5;
    material_.texture(TextureSlot::metallic_roughness) = {};
    constexpr double reflectance_of_ior = 0.04;
    material_.specular_color = to_reflectance(source.vector("specularFactor", Color::all(1))) / reflectance_of_ior;
    use_texture(TextureSlot::specular_color, source.object("specularGlossinessTexture"));

    material_.roughness = 1 - to_fraction(source.number("glossinessFactor", 1));
    TextureUse& gloss = use_texture(TextureSlot::roughness, source.object("specularGlossinessTexture"));
    if (gloss.texture < 0) return;
    gloss.channel = Channel::alpha;
    gloss.low = Color::all(1), gloss.high = Color::all(std::exchange(material_.roughness, 1));
  }

  template <class Info>
  void use_core_texture(TextureSlot slot, const Info& info) {
    material_.texture(slot) =
        texture_use(document_, info.index, info.texCoord, extension(info, "KHR_texture_transform"), warn_);
  }

  TextureUse& use_texture(TextureSlot slot, const Properties& info) {
    return material_.texture(slot) = texture_use(document_, info.index("index"), info.index("texCoord", 0),
                                                 info.object("extensions").object("KHR_texture_transform"), warn_);
  }

  const Document& document_;
  const tinygltf::Material& source_;
  const MessageSink& warn_;
  Material material_;
};

}  // namespace

ConvertedMaterial convert_material(const Document& document, int index, const MessageSink& warn) {
  return MaterialConverter(document, index, warn).convert();
}

}  // namespace raykiln::gltf
