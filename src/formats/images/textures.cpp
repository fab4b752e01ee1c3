#include "formats/images/textures.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

#include "core/os/files.h"
#include "core/threads.h"
#include "formats/file_limits.h"
#include "formats/images/stb_decode.h"
#include "formats/linked_file.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

const uint8_t* bytes_of(std::string_view file) { return reinterpret_cast<const uint8_t*>(file.data()); }

// Zero by zero where the file is no image.
struct ImageHeader {
  uint64_t width = 0, height = 0;
  bool is_webp = false;

  uint64_t texels() const { return width * height; }
};

ImageHeader header_of(std::string_view file) {
  // stb_image does not tell the size of a PNG that is too large for it.
  if (file.size() >= 24 && file.starts_with("\x89PNG") && file.substr(12, 4) == "IHDR")
    return {load<uint32_t>(&file[16], std::endian::big), load<uint32_t>(&file[20], std::endian::big)};
  int width = 0, height = 0, channels = 0;
  const bool is_webp = WebPGetInfo(bytes_of(file), file.size(), &width, &height) != 0;
  const int size = int(std::min<size_t>(file.size(), INT_MAX));
  if (!is_webp && stbi_info_from_memory(bytes_of(file), size, &width, &height, &channels) == 0) return {};
  // A BMP that is stored from the top has a negative height.
  return {uint64_t(std::abs(int64_t(width))), uint64_t(std::abs(int64_t(height))), is_webp};
}

Texture decode(std::string_view file, const ImageHeader& header) {
  if (header.is_webp) {
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
        WebPDecodeRGBA(bytes_of(file), file.size(), nullptr, nullptr), WebPFree);
    if (!pixels) return {};
    return {uint32_t(header.width), uint32_t(header.height), {pixels.get(), pixels.get() + 4 * header.texels()}};
  }
  // Nothing packs tighter than a one-bit PNG at deflate's best ratio, so a header that claims more is false.
  constexpr uint64_t most_texels_per_byte = uint64_t(8) * 1032;
  if (header.texels() == 0 || header.texels() > most_texels_per_byte * file.size()) return {};
  return decode_with_stb(file, header.texels());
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

EncodedImage linked_image(const std::filesystem::path& referrer, const std::string& name) {
  const auto file = find_linked_file(referrer, name);
  return {name, file ? std::optional(read_file(*file)) : std::nullopt};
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
