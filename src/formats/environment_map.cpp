#include "formats/environment_map.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include "core/error.h"
#include "core/files.h"
#include "formats/radiance_hdr.h"
#include "formats/values.h"

namespace raykiln {
namespace {

Image read_exr(const std::filesystem::path& path) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  const int64_t width = int64_t(window.max.x) - window.min.x + 1, height = int64_t(window.max.y) - window.min.y + 1;
  check_map_size(width, height);
  const bool grey = file.header().channels().findChannel("R") == nullptr;
  if (grey && file.header().channels().findChannel("Y") == nullptr) throw BadValue("it has no R, G, B or Y channel");

  Image image(width, height);
  Imf::FrameBuffer buffer;
  constexpr size_t texel = 3 * sizeof(float);
  for (int channel = 0; channel < (grey ? 1 : 3); channel++)
    buffer.insert(grey ? "Y" : std::string(1, "RGB"[channel]),
                  Imf::Slice::Make(Imf::FLOAT, &image.values[channel], window, texel, texel * width));
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  for (size_t i = 0; grey && i < image.pixel_count(); i++) image.set_color(i, Color::all(image.color(i).x));
  return image;
}

}  // namespace

Image read_environment_map(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  Image image;
  try {
    if (bytes.starts_with("#?"))
      image = decode_radiance_hdr(bytes);
    else if (bytes.starts_with("\x76\x2f\x31\x01"))
      image = read_exr(path);
    else
      throw BadValue("it is neither a Radiance .hdr nor an OpenEXR file");
  } catch (const std::exception& fault) {
    throw input_error("cannot use ", path.string(), " as a background: ", fault.what());
  }
  for (float& value : image.values)
    if (!std::isfinite(value) || value < 0) value = 0;
  return image;
}

}  // namespace raykiln
