#include "formats/textures.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>
#include <memory>

#include "core/files.h"
#include "core/threads.h"
#include "formats/linked_file.h"

namespace raykiln {
namespace {

template <class Free>
Texture adopt_pixels(uint8_t* pixels, int width, int height, Free free) {
  const std::unique_ptr<uint8_t, Free> owner(pixels, free);
  if (pixels == nullptr) return {};
  return {uint32_t(width), uint32_t(height), {pixels, pixels + size_t(width) * height * 4}};
}

Texture decode(std::string_view file) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(file.data());
  int width = 0, height = 0, channels = 0;
  if (WebPGetInfo(bytes, file.size(), &width, &height) != 0)
    return adopt_pixels(WebPDecodeRGBA(bytes, file.size(), nullptr, nullptr), width, height, WebPFree);

  if (file.size() > INT_MAX || stbi_info_from_memory(bytes, int(file.size()), &width, &height, &channels) == 0)
    return {};
  // Nothing packs tighter than a one-bit PNG at deflate's best ratio, so a header that claims more is false.
  constexpr double most_pixels_per_byte = 8 * 1032;
  if (double(width) * height > most_pixels_per_byte * double(file.size())) return {};
  uint8_t* pixels = stbi_load_from_memory(bytes, int(file.size()), &width, &height, &channels, 4);
  return adopt_pixels(pixels, width, height, stbi_image_free);
}

}  // namespace

EncodedImage linked_image(const std::filesystem::path& referrer, const std::string& name) {
  const auto file = find_linked_file(referrer, name);
  return {name, file ? std::optional(read_file(*file)) : std::nullopt};
}

std::vector<Texture> decode_textures(const std::vector<EncodedImage>& images, const std::filesystem::path& model,
                                     const MessageSink& warn) {
  std::vector<Texture> textures(images.size());
  parallel_for(images.size(), 1, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      if (images[i].bytes) textures[i] = decode(*images[i].bytes);
  });
  for (size_t i = 0; i < images.size(); i++)
    if (textures[i].rgba.empty())
      warn(concat(model.string(), ": the texture \"", images[i].name, "\" ",
                  images[i].bytes ? "is damaged, or is not a PNG, JPEG, WebP, TGA or BMP image" : "was not found"));
  return textures;
}

void prune_textures(Scene& scene) {
  std::vector<Texture> kept;
  std::vector<int> new_index(scene.textures.size(), -1);
  for (Material& material : scene.materials)
    for (TextureUse& use : material.textures) {
      if (use.texture < 0) continue;
      if (new_index[use.texture] < 0 && !scene.textures[use.texture].rgba.empty()) {
        new_index[use.texture] = int(kept.size());
        kept.push_back(std::move(scene.textures[use.texture]));
      }
      use.texture = new_index[use.texture];
    }
  scene.textures = std::move(kept);
}

}  // namespace raykiln
