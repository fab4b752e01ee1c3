#include "formats/images/exr_map.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

#include "formats/images/radiance_hdr.h"
#include "formats/options/values.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

// Opening a file allocates by its header's sizes, so the header is first read alone.
void check_exr_header(const std::filesystem::path& path) {
  Imf::StdIFStream stream(path.c_str());
  char start[8];
  stream.read(start, sizeof start);
  int version = load<int32_t>(start + 4);
  Imf::Header header;
  header.readFrom(stream, version);
  const Imath::Box2i window = header.dataWindow();
  check_map_size(int64_t(window.max.x) - window.min.x + 1, int64_t(window.max.y) - window.min.y + 1);
  if (header.hasTileDescription()) check_map_size(header.tileDescription().xSize, header.tileDescription().ySize);
}

Image read_exr_rows(Imf::InputFile& file, int first, int last) {
  const Imath::Box2i whole = file.header().dataWindow(), window{{whole.min.x, first}, {whole.max.x, last}};
  const uint32_t width = window.size().x + 1, height = window.size().y + 1;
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

Image read_exr_map(const std::filesystem::path& path) {
  check_exr_header(path);
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  // A file that is cut short lacks its first or its last row, and fails before the picture's memory is taken.
  for (const int row : {window.min.y, window.max.y}) read_exr_rows(file, row, row);
  return read_exr_rows(file, window.min.y, window.max.y);
}

}  // namespace raykiln
