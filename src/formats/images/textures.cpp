#include "formats/images/textures.h"

#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "core/built_with.h"
#include "core/threads.h"
#include "formats/file_limits.h"
#include "formats/images/stb_decode.h"
#include "formats/images/webp.h"
#include "formats/input.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

bool is_webp(std::string_view file) {
  return file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP";
}

// Zero by zero where the file is no image.
struct ImageHeader {
  uint64_t width = 0, height = 0;

  uint64_t texels() const { return width * height; }
};

ImageHeader header_of(std::string_view file) {
  // stb_image does not tell the size of a PNG that is too large for it.
  if (file.size() >= 24 && file.starts_with("\x89PNG") && file.substr(12, 4) == "IHDR")
    return {load<uint32_t>(&file[16], std::endian::big), load<uint32_t>(&file[20], std::endian::big)};
  if constexpr (built_with::webp)
    if (is_webp(file)) return {webp_size(file)[0], webp_size(file)[1]};
  int width = 0, height = 0, channels = 0;
  const int size = int(std::min<size_t>(file.size(), INT_MAX));
  if (stbi_info_from_memory(reinterpret_cast<const uint8_t*>(file.data()), size, &width, &height, &channels) == 0)
    return {};
  // A BMP that is stored from the top has a negative height.
  return {uint64_t(std::abs(int64_t(width))), uint64_t(std::abs(int64_t(height)))};
}

Texture decode(std::string_view file, const ImageHeader& header) {
  if constexpr (built_with::webp)
    if (is_webp(file)) return decode_webp(file);
  // Nothing packs tighter than a one-bit PNG at deflate's best ratio, so a header that claims more is false.
  constexpr uint64_t most_texels_per_byte = uint64_t(8) * 1032;
  if (header.texels() == 0 || header.texels() > most_texels_per_byte * file.size()) return {};
  return decode_with_stb(file, header.texels());
}

std::string_view fault_of(const EncodedImage& image) {
  if (!image.bytes) return image.fault;
  if (!built_with::webp && is_webp(*image.bytes)) return "is WebP, which this raykiln was built without";
  return "is damaged, or is not a PNG, JPEG, WebP, TGA or BMP image";
}

std::vector<ImageHeader> checked_headers(const std::vector<EncodedImage>& images, const std::filesystem::path& model) {
  std::vector<ImageHeader> headers;
  uint64_t total = 0;
  for (const EncodedImage& image : images) {
    const ImageHeader& header = headers.emplace_back(image.bytes ? header_of(*image.bytes) : ImageHeader());
    if (header.texels() > file_limits::texture_texels)
      throw input_error(model.string(), ": the texture \"", image.name, "\" is ", header.width, "x", header.height,
                        ", which is more than the limit of ", file_limits::texture_texels, " texels; scale it down");
    total += header.texels();
  }
  if (total > file_limits::model_texels)
    throw input_error(model.string(), ": its textures have ", total, " texels, which is more than the limit of ",
                      file_limits::model_texels, "; scale them down");
  return headers;
}

}  // namespace

EncodedImage linked_image(const std::string& name, const Link& link) {
  if (!link.file) return {name, std::nullopt, link.fault};
  return {name, read_input(*link.file)};
}

std::vector<Texture> decode_textures(const std::vector<EncodedImage>& images, const std::filesystem::path& model,
                                     const MessageSink& warn) {
  const std::vector<ImageHeader> headers = checked_headers(images, model);
  std::vector<Texture> textures(images.size());
  parallel_for(images.size(), 1, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      if (images[i].bytes) textures[i] = decode(*images[i].bytes, headers[i]);
  });
  for (size_t i = 0; i < images.size(); i++)
    if (textures[i].rgba.empty())
      warn(concat(model.string(), ": the texture \"", images[i].name, "\" ", fault_of(images[i])));
  return textures;
}

void load_texture_files(std::vector<Texture>& textures, const std::filesystem::path& scene) {
  std::vector<EncodedImage> images;
  std::vector<Texture*> waiting;
  for (Texture& texture : textures) {
    if (texture.file.empty() || texture.width > 0) continue;
    images.push_back({texture.file.string(), read_input(texture.file)});
    waiting.push_back(&texture);
  }
  std::vector<Texture> decoded =
      decode_textures(images, scene, [](const std::string& message) { throw input_error(message); });
  for (size_t i = 0; i < decoded.size(); i++) {
    decoded[i].file = waiting[i]->file;
    *waiting[i] = std::move(decoded[i]);
  }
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
