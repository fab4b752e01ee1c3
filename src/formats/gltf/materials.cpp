#include "formats/gltf/materials.h"

#include <utility>

#include "formats/gltf/extensions.h"
#include "formats/gltf/uri.h"
#include "formats/images/textures.h"
#include "formats/model.h"

namespace raykiln::gltf {
namespace {

Color to_color(const std::vector<double>& rgb) { return max(Color{rgb[0], rgb[1], rgb[2]}, Color{}); }

Wrap to_wrap(int mode) {
  return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::clamp
         : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror
                                                         : Wrap::repeat;
}

// Scales, then turns, then offsets. The turn is counter-clockwise with v pointing down.
std::array<float, 6> to_uv_transform(const Properties& transform) {
  const Transform t = translation(transform.vector("offset", {})) *
                      rotation({0, 0, -1}, transform.number("rotation", 0)) *
                      scaling(transform.vector("scale", Vec3::all(1)));
  return {float(t.x.x), float(t.y.x), float(t.origin.x), float(t.x.y), float(t.y.y), float(t.origin.y)};
}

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
    }
    const UvSources uv_sources = assign_uv_sets();
    return {std::move(material_), uv_sources};
  }

 private:
  void read_color() {
    const tinygltf::PbrMetallicRoughness& pbr = source_.pbrMetallicRoughness;
    material_.name = source_.name;
    material_.color = min(to_color(pbr.baseColorFactor), Color::all(1));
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

  template <class Info>
  void use_core_texture(TextureSlot slot, const Info& info) {
    use_texture(slot, info.index, info.texCoord, extension(info, "KHR_texture_transform"));
  }

  void use_texture(TextureSlot slot, const Properties& info) {
    use_texture(slot, info.index("index"), info.index("texCoord", 0),
                info.object("extensions").object("KHR_texture_transform"));
  }

  void use_texture(TextureSlot slot, int index, int uv_set, const Properties& transform) {
    if (index < 0) return;
    const tinygltf::Texture& texture = document_.at(document_.model.textures, index, "texture");
    const int image = extension(texture, "EXT_texture_webp").index("source", texture.source);
    if (image < 0)
      return warn_(document_.message("texture ", index, " has no PNG, JPEG or WebP image and is left out"));
    const tinygltf::Sampler sampler =
        texture.sampler < 0 ? tinygltf::Sampler() : document_.at(document_.model.samplers, texture.sampler, "sampler");
    material_.texture(slot) = {.texture = image,
                               .uv_set = std::max(transform.index("texCoord", uv_set), 0),
                               .wrap_u = to_wrap(sampler.wrapS),
                               .wrap_v = to_wrap(sampler.wrapT),
                               .nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
                               .uv_transform = to_uv_transform(transform)};
  }

  // A Mesh has two sets. A higher one takes the place of one that the material does not use.
  UvSources assign_uv_sets() {
    UvSources sources{0, 1};
    std::array<bool, 2> taken{};
    for (const TextureUse& use : material_.textures)
      if (use.texture >= 0 && use.uv_set < 2) taken[use.uv_set] = true;
    for (TextureUse& use : material_.textures) {
      if (use.uv_set < 2) continue;
      auto place = std::ranges::find(sources, use.uv_set) - sources.begin();
      if (place == 2) place = std::ranges::find(taken, false) - taken.begin();
      if (place == 2) {
        warn_(document_.message("the material \"", source_.name,
                                "\" uses more than two UV sets, so a texture is left out"));
        use = {};
        continue;
      }
      taken[place] = true;
      sources[place] = std::exchange(use.uv_set, int(place));
    }
    return sources;
  }

  const Document& document_;
  const tinygltf::Material& source_;
  const MessageSink& warn_;
  Material material_;
};

EncodedImage read_image(const Document& document, int index) {
  const ImageSource& image = document.at(document.images, index, "image");
  if (image.uri.empty()) return {concat("image ", index), std::string(document.view(image.view))};
  if (is_data_uri(image.uri)) return {concat("image ", index), document.read_data_uri(image.uri)};
  return linked_image(image.uri, document.find_file(image.uri));
}

}  // namespace

ConvertedMaterial convert_material(const Document& document, int index, const MessageSink& warn) {
  return MaterialConverter(document, index, warn).convert();
}

void load_textures(const Document& document, Scene& scene, const MessageSink& warn) {
  std::vector<EncodedImage> images;
  std::map<int, int> texture_of_image;
  for (Material& material : scene.materials)
    for (TextureUse& use : material.textures) {
      if (use.texture < 0) continue;
      const auto [entry, is_new] = texture_of_image.try_emplace(use.texture, int(images.size()));
      if (is_new) images.push_back(read_image(document, use.texture));
      use.texture = entry->second;
    }
  scene.textures = decode_textures(images, document.path, warn);
  prune_textures(scene);
}

}  // namespace raykiln::gltf
