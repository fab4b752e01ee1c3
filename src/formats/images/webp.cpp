#include "formats/images/webp.h"

#include <webp/decode.h>

#include <memory>

namespace raykiln {

std::array<uint32_t, 2> webp_size(std::string_view file) {
  int width = 0, height = 0;
  if (WebPGetInfo(reinterpret_cast<const uint8_t*>(file.data()), file.size(), &width, &height) == 0) return {};
  return {uint32_t(width), uint32_t(height)};
}

Texture decode_webp(std::string_view file) {
  int width = 0, height = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
      WebPDecodeRGBA(reinterpret_cast<const uint8_t*>(file.data()), file.size(), &width, &height), WebPFree);
  if (!pixels) return {};
  return {uint32_t(width), uint32_t(height), {pixels.get(), pixels.get() + size_t(width) * height * 4}};
}

}  // namespace raykiln
