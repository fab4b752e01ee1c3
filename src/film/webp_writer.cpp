#include "film/webp_writer.h"

#include <webp/decode.h>
#include <webp/encode.h>
#include <memory>

#include "core/error.h"

namespace raykiln {

std::string encode_webp(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels) {
  constexpr float quality = 95;
  uint8_t* file = nullptr;
  const size_t size = (channels == 4 ? WebPEncodeRGBA : WebPEncodeRGB)(bytes.data(), int(width), int(height),
                                                                       int(width * channels), quality, &file);
  const std::unique_ptr<void, void (*)(void*)> owner(file, WebPFree);
  if (size == 0) throw output_error("the picture cannot be encoded as WebP");
  return {reinterpret_cast<const char*>(file), size};
}

bool is_whole_webp(std::string_view file, uint32_t width, uint32_t height) {
  int found_width = 0, found_height = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      WebPDecodeRGB(reinterpret_cast<const uint8_t*>(file.data()), file.size(), &found_width, &found_height), WebPFree);
  return pixels && uint32_t(found_width) == width && uint32_t(found_height) == height;
}

}  // namespace raykiln
