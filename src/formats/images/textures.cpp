#include "formats/images/textures.h"

#include "core/threads.h"
#include "formats/file_limits.h"
#include "formats/images/image_decode.h"
#include "formats/input.h"

namespace raykiln {
namespace {

void check_texel_limits(const std::vector<EncodedImage>& images, const std::filesystem::path& model) {
  uint64_t total = 0;
  for (const EncodedImage& image : images) {
    const ImageSize size = image.bytes ? image_size(*image.bytes) : ImageSize();
    if (size.texels() > file_limits::texture_texels)
      throw input_error(model.string(), ": the texture \"", image.name, "\" is ", size.width, "x", size.height,
                        ", which is more than the limit of ", file_limits::texture_texels, " texels; scale it down");
    total += size.texels();
  }
  if (total > file_limits::model_texels)
    throw input_error(model.string(), ": its textures have ", total, " texels, which is more than the limit of ",
                      file_limits::model_texels, "; scale them down");
}

// It has no texels, and never will.
bool is_missing(const Texture& texture) {
  return texture.kind == TextureKind::image && texture.width == 0 && texture.file.empty();
}

}  // namespace

EncodedImage linked_image(const std::string& name, const Link& link) {
  if (!link.file) return {name, std::nullopt, link.fault};
  return {.name = name, .bytes = read_input(*link.file), .file = *link.file};
}

EncodedImage named_image(const std::filesystem::path& file) {
  return {.name = file.string(), .bytes = read_input(file), .file = file, .keeps_16_bits = true};
}

std::vector<Texture> decode_textures(const std::vector<EncodedImage>& images, const std::filesystem::path& model,
                                     const MessageSink& warn) {
  check_texel_limits(images, model);
  std::vector<Texture> textures(images.size());
  std::vector<std::string> faults(images.size());
  parallel_for(images.size(), 1, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
      faults[i] = images[i].fault;
      if (!images[i].bytes) continue;
      try {
        textures[i] = decode_texture(*images[i].bytes, images[i].keeps_16_bits);
        textures[i].file = images[i].file;
      } catch (const std::bad_alloc&) {
        throw;
      } catch (const std::exception& fault) {
        faults[i] = concat("cannot be read: ", fault.what());
      }
    }
  });
  for (size_t i = 0; i < images.size(); i++)
    if (is_missing(textures[i])) warn(concat(model.string(), ": the texture \"", images[i].name, "\" ", faults[i]));
  return textures;
}

void load_texture_files(std::vector<Texture>& textures, const std::filesystem::path& scene) {
  std::vector<EncodedImage> images;
  std::vector<Texture*> waiting;
  for (Texture& texture : textures) {
    if (texture.file.empty() || texture.width > 0) continue;
    images.push_back(named_image(texture.file));
    waiting.push_back(&texture);
  }
  std::vector<Texture> decoded =
      decode_textures(images, scene, [](const std::string& message) { throw input_error(message); });
  for (size_t i = 0; i < decoded.size(); i++) *waiting[i] = std::move(decoded[i]);
}

void prune_textures(Scene& scene) {
  std::vector<Texture> kept;
  std::vector<int> new_index(scene.textures.size(), -1);
  const auto keep = [&](TextureUse& use) {
    if (use.texture < 0) return;
    if (new_index[use.texture] < 0 && !is_missing(scene.textures[use.texture])) {
      new_index[use.texture] = int(kept.size());
      kept.push_back(std::move(scene.textures[use.texture]));
    }
    use.texture = new_index[use.texture];
  };
  for (Material& material : scene.materials) std::ranges::for_each(material.textures, keep);
  for (Light& light : scene.lights) keep(light.image);
  scene.textures = std::move(kept);
}

}  // namespace raykiln
