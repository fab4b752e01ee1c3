#include "formats/images/exr_map.h"

#include <ImfChannelList.h>
#include <ImfEnvmap.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include "formats/images/primaries.h"
#include "formats/images/radiance_hdr.h"
#include "formats/options/values.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

// OpenEXR's own stream over a string would copy the file.
class ExrBytes : public Imf::IStream {
 public:
  explicit ExrBytes(std::string_view bytes) : Imf::IStream("map"), bytes_(bytes) {}

  bool read(char* target, int count) override {
    if (place_ > bytes_.size() || size_t(count) > bytes_.size() - place_) throw BadValue("the file is cut short");
    place_ += bytes_.copy(target, count, place_);
    return place_ < bytes_.size();
  }
  uint64_t tellg() override { return place_; }
  void seekg(uint64_t place) override { place_ = place; }

 private:
  std::string_view bytes_;
  uint64_t place_ = 0;
};

void check_window(const Imath::Box2i& window) {
  check_map_size(int64_t(window.max.x) - window.min.x + 1, int64_t(window.max.y) - window.min.y + 1);
}

Image image_for(const Imath::Box2i& window) { return {uint32_t(window.size().x + 1), uint32_t(window.size().y + 1)}; }

// Opening a file allocates by its header's sizes, so the header is first read alone.
Imf::Header checked_exr_header(std::string_view bytes) {
  ExrBytes stream(bytes);
  char start[8];
  stream.read(start, sizeof start);
  int version = load<int32_t>(start + 4);
  Imf::Header header;
  header.readFrom(stream, version);
  check_window(header.dataWindow());
  check_window(header.displayWindow());
  if (header.hasTileDescription()) check_map_size(header.tileDescription().xSize, header.tileDescription().ySize);
  return header;
}

// Each letter of `channels` names one.
Image read_exr_rows(Imf::InputFile& file, std::string_view channels, int first, int last) {
  const Imath::Box2i whole = file.header().dataWindow(), window{{whole.min.x, first}, {whole.max.x, last}};
  Image image = image_for(window);
  Imf::FrameBuffer buffer;
  constexpr size_t texel = 3 * sizeof(float);
  for (size_t i = 0; i < channels.size(); i++)
    buffer.insert(std::string(1, channels[i]),
                  Imf::Slice::Make(Imf::FLOAT, &image.values[i], window, texel, texel * image.width));
  file.setFrameBuffer(buffer);
  file.readPixels(first, last);
  return image;
}

// Chroma is stored at half the size, and only the interface of half floats rebuilds it.
Image read_luminance_and_chroma(std::string_view bytes) {
  ExrBytes stream(bytes);
  Imf::RgbaInputFile file(stream);
  const Imath::Box2i window = file.dataWindow();
  Image image = image_for(window);
  std::vector<Imf::Rgba> row(image.width);
  file.setFrameBuffer(row.data() - window.min.x, 1, 0);
  for (uint32_t y = 0; y < image.height; y++) {
    file.readPixels(window.min.y + int(y));
    for (size_t x = 0; x < row.size(); x++) image.set_color(y * row.size() + x, {row[x].r, row[x].g, row[x].b});
  }
  return image;
}

Primaries primaries_of(const Imf::Header& header) {
  if (!Imf::hasChromaticities(header)) return srgb_primaries;
  const Imf::Chromaticities& c = Imf::chromaticities(header);
  return {c.red.x, c.red.y, c.green.x, c.green.y, c.blue.x, c.blue.y, c.white.x, c.white.y};
}

// The data window.
Image read_exr_colors(std::string_view bytes, const Imf::Header& header) {
  const auto has = [&](const char* channel) { return header.channels().findChannel(channel) != nullptr; };
  if (!has("R") && !has("Y")) throw BadValue("it has no R, G, B or Y channel");
  const std::string_view channels = has("R") ? "RGB" : has("X") && has("Z") ? "XYZ" : "Y";
  const bool has_chroma = channels == "Y" && has("RY") && has("BY");

  ExrBytes stream(bytes);
  Imf::InputFile file(stream);
  const Imath::Box2i window = header.dataWindow();
  // A file that is cut short lacks its first or its last row, and fails before the picture's memory is taken.
  for (const int row : {window.min.y, window.max.y}) read_exr_rows(file, channels, row, row);
  Image image =
      has_chroma ? read_luminance_and_chroma(bytes) : read_exr_rows(file, channels, window.min.y, window.max.y);

  const Transform to_grey{Color::all(1), {}, {}, {}};
  transform_colors(image, channels == "Y" && !has_chroma
                              ? to_grey
                              : to_srgb_from(channels == "XYZ" ? xyz_primaries : primaries_of(header)));
  return image;
}

// Data beyond the display window is overscan, and what the data does not cover is black.
Image displayed(const Image& data, const Imath::Box2i& from, const Imath::Box2i& to) {
  Image image = image_for(to);
  for (int y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y); y++)
    for (int x = std::max(from.min.x, to.min.x); x <= std::min(from.max.x, to.max.x); x++)
      image.set_color(size_t(y - to.min.y) * image.width + (x - to.min.x), data.color(x - from.min.x, y - from.min.y));
  return image;
}

// The outermost texels of a face lie on the cube's edges, so no look-up needs two faces.
Color cube_color(const Image& cube, Vec3 direction) {
  const Imath::Box2i window{{0, 0}, {int(cube.width) - 1, int(cube.height) - 1}};
  Imf::CubeMapFace face{};
  Imath::V2f in_face;
  const Vec3f toward = direction.as<float>();
  Imf::CubeMap::faceAndPixelPosition({toward.x, toward.y, toward.z}, window, face, in_face);
  const Imath::V2f place = Imf::CubeMap::pixelPosition(face, window, in_face);
  const auto left = uint32_t(place.x), top = uint32_t(place.y);
  const uint32_t right = std::min(left + 1, cube.width - 1), bottom = std::min(top + 1, cube.height - 1);
  const double across = double(place.x) - left, down = double(place.y) - top;
  const auto along = [&](uint32_t y) { return cube.color(left, y) * (1 - across) + cube.color(right, y) * across; };
  return along(top) * (1 - down) + along(bottom) * down;
}

// Four look-ups to a texel, so that a sun in the small texels at a corner of the cube keeps its power.
Image lat_long_from(const Image& cube) {
  if (cube.height != 6 * cube.width) throw BadValue("it is a cube map, but is not six times as high as it is wide");
  check_map_size(4 * int64_t(cube.width), 2 * int64_t(cube.width));
  const uint32_t height = std::max(2 * cube.width, 64U);
  Image map(2 * height, height);
  for (uint32_t y = 0; y < map.height; y++)
    for (uint32_t x = 0; x < map.width; x++) {
      Color sum;
      for (const double down : {0.25, 0.75})
        for (const double across : {0.25, 0.75})
          sum += cube_color(cube, direction_at(pi * (1 - (x + across) / height), pi * (0.5 - (y + down) / height)));
      map.set_color(size_t(y) * map.width + x, sum / 4);
    }
  return map;
}

}  // namespace

std::array<uint32_t, 2> exr_size(std::string_view bytes) {
  const Imath::V2i extent = checked_exr_header(bytes).displayWindow().size();
  return {uint32_t(extent.x + 1), uint32_t(extent.y + 1)};
}

Image decode_exr_map(std::string_view bytes) {
  const Imf::Header header = checked_exr_header(bytes);
  Image image = read_exr_colors(bytes, header);
  // A file that calls itself an environment map spreads its data window over the sphere, by OpenEXR's definition.
  if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE) return lat_long_from(image);
  if (Imf::hasEnvmap(header) || header.dataWindow() == header.displayWindow()) return image;
  return displayed(image, header.dataWindow(), header.displayWindow());
}

}  // namespace raykiln
