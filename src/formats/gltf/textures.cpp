#include "formats/gltf/textures.h"

#include <utility>

#include "formats/images/textures.h"
#include "formats/text/uri.h"

namespace raykiln::gltf {
namespace {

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

EncodedImage read_image(const Document& document, int index) {
  const ImageSource& image = document.at(document.images, index, "image");
  if (image.uri.empty()) return {concat("image ", index), std::string(document.view(image.view))};
  if (is_data_uri(image.uri)) return {concat("image ", index), document.read_data_uri(image.uri)};
  return linked_image(image.uri, document.find_file(image.uri));
}

}  // namespace

TextureUse texture_use(const Document& document, int index, int uv_set, const Properties& transform,
                       const MessageSink& warn) {
  if (index < 0) return {};
  const tinygltf::Texture& texture = document.at(document.model.textures, index, "texture");
  const int image = extension(texture, "EXT_texture_webp").index("source", texture.source);
  if (image < 0) {
    warn(document.message("texture ", index, " has no PNG, JPEG or WebP image and is left out"));
    return {};
  }
  const tinygltf::Sampler sampler =
      texture.sampler < 0 ? tinygltf::Sampler() : document.at(document.model.samplers, texture.sampler, "sampler");
  return {.texture = image,
          .uv_set = std::max(transform.index("texCoord", uv_set), 0),
          .wrap_u = to_wrap(sampler.wrapS),
          .wrap_v = to_wrap(sampler.wrapT),
          .nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
          .uv_transform = to_uv_transform(transform)};
}

UvSources assign_uv_sets(const Document& document, Material& material, const MessageSink& warn) {
  UvSources sources{0, 1};
  std::array<bool, 2> taken{};
  for (const TextureUse& use : material.textures)
    if (use.texture >= 0 && use.uv_set < 2) taken[use.uv_set] = true;
  for (TextureUse& use : material.textures) {
    if (use.uv_set < 2) continue;
    auto place = std::ranges::find(sources, use.uv_set) - sources.begin();
    if (place == 2) place = std::ranges::find(taken, false) - taken.begin();
    if (place == 2) {
      warn(document.message("the material \"", material.name,
                            "\" uses more than two UV sets, so a texture is left out"));
      use = {};
      continue;
    }
    taken[place] = true;
    sources[place] = std::exchange(use.uv_set, int(place));
  }
  return sources;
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
