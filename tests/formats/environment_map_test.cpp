#include "formats/images/environment_map.h"

#include <ImfChannelList.h>
#include <ImfEnvmap.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include "film/image_file.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;
using namespace std::string_literals;

static Image read_map(std::string_view bytes) { return read_environment_map(TempFolder().write("sky.map", bytes)); }

static std::string refusal_of(std::string_view bytes) {
  return error_message(ExitCode::input, [&] { read_map(bytes); });
}

static const std::string radiance_header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";

TEST_CASE("a flat Radiance file is read from the top or from the bottom") {
  const std::string texels = "\x80\x40\x00\x81\xff\xff\xff\x00"s;
  CHECK(read_map(radiance_header + "-Y 2 +X 1\n" + texels).values == std::vector<float>{1, 0.5, 0, 0, 0, 0});
  CHECK(read_map(radiance_header + "+Y 2 +X 1\n" + texels).values == std::vector<float>{0, 0, 0, 1, 0.5, 0});
  CHECK(read_map("#?RGBE\r\n# by hand\r\n\r\n-Y 1 +X 2\r\n" + texels).color(0) == Color{1, 0.5, 0});
}

TEST_CASE("a coded Radiance row mixes runs and literals and must not overrun") {
  const std::string start = radiance_header + "-Y 1 +X 8\n\2\2\0\x08"s;
  const Image row = read_map(start + "\x86\x80\x02\x40\x20" + "\x88\x00\x88\x00\x88\x82"s);
  CHECK(row.color(5) == Color{2, 0, 0});
  CHECK(row.color(7) == Color{0.5, 0, 0});
  CHECK(contains(refusal_of(start + "\x89\x80\x88\x00\x88\x00\x88\x82"s), "damaged"));
}

TEST_CASE("a map that is cut off anywhere is refused by name") {
  Image map(9, 20);
  for (size_t i = 0; i < map.values.size(); i++) map.values[i] = float(i % 7);
  for (const ImageFormat format : {ImageFormat::hdr, ImageFormat::exr}) {
    const std::string whole = encode_image(map, format, {});
    CHECK(largest_difference(read_map(whole), map) == 0);
    for (size_t missing = 1; missing <= whole.size(); missing += 3) {
      CAPTURE(missing, whole.size());
      CHECK(contains(refusal_of(whole.substr(0, whole.size() - missing)), "sky.map"));
    }
  }
}

TEST_CASE("a header that promises too much or too little is refused") {
  CHECK(contains(refusal_of(radiance_header + "-Y 8000 +X 16000\nabcd"), "cut short"));
  for (const char* size : {"-Y 0 +X 4", "-Y -1 +X 4", "-Y 4000000000 +X 4000000000", "+X 1 -X 1", "-Y one +X 1"})
    CHECK(contains(refusal_of(radiance_header + size + "\nabcd"), "size"));
  CHECK(contains(refusal_of("#?RADIANCE\nFORMAT=32-bit_rle_luv\n\n-Y 1 +X 1\nabcd"), "FORMAT"));
  CHECK(contains(refusal_of("no image"), "is not a PNG"));
}

TEST_CASE("texels that are negative or not finite become 0") {
  Image map(2, 1);
  map.values = {NAN, INFINITY, -1, 1, 2, 3};
  CHECK(read_map(encode_image(map, ImageFormat::exr, {})).values == std::vector<float>{0, 0, 0, 1, 2, 3});
}

static bool is_color(Color found, Color expected) { return length(found - expected) < 0.02 * length(expected); }

TEST_CASE("a Radiance file is read in all eight orientations") {
  const std::pair<std::string, std::string> orders[] = {
      {"-Y 2 +X 3", "abcdef"}, {"-Y 2 -X 3", "cbafed"}, {"+Y 2 +X 3", "defabc"}, {"+Y 2 -X 3", "fedcba"},
      {"+X 3 -Y 2", "adbecf"}, {"+X 3 +Y 2", "daebfc"}, {"-X 3 -Y 2", "cfbead"}, {"-X 3 +Y 2", "fcebda"}};
  for (const auto& [size, order] : orders) {
    std::string file = concat(radiance_header, size, "\n");
    for (const char texel : order) file += texel + "\0\0\x88"s;
    const Image map = read_map(file);
    REQUIRE(map.width == 3);
    for (size_t i = 0; i < 6; i++) CHECK(map.color(i).x == double('a' + i));
  }
}

TEST_CASE("a Radiance file's header is undone") {
  const auto color = [](const std::string& lines, const std::string& texel = "\x80\x80\x80\x81") {
    return read_map("#?RADIANCE\n" + lines + "\n\n-Y 1 +X 1\n" + texel).color(0);
  };
  CHECK(color("EXPOSURE= 2\nsource.hdr:\n\tEXPOSURE=9\nEXPOSURE=4.0e+00") == Color::all(0.125));
  CHECK(color("COLORCORR=1 2 4") == Color{1, 0.5, 0.25});
  CHECK(color("PRIMARIES=0 0 0 0 0 0 0 0") == Color::all(1));
  CHECK(is_color(color("PRIMARIES= 0.64 0.33 0.29 0.6 0.15 0.06 0.333 0.333"), Color::all(1)));
  CHECK(is_color(color("PRIMARIES=0.708 0.292 0.17 0.797 0.131 0.046 0.3127 0.329", "\x80\x40\x40\x81"),
                 {1.330, 0.438, 0.491}));
  CHECK(is_color(color("FORMAT=32-bit_rle_xyze") * 179, {1.205, 0.948, 0.909}));
  CHECK(contains(refusal_of("#?RADIANCE\nEXPOSURE=bright\n\n"), "EXPOSURE"));
}

static Image read_exr_of(Imf::Header header, std::string_view channels, Image image) {
  Imf::FrameBuffer buffer;
  for (size_t i = 0; i < channels.size(); i++) {
    const std::string name(1, channels[i]);
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.values[i], header.dataWindow(), 3 * sizeof(float)));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    file.writePixels(int(image.height));
  }
  return read_map(stream.str());
}

TEST_CASE("an OpenEXR map's channels and chromaticities give its colour") {
  Image texel(1, 1);
  texel.set_color(0, {0.4105, 0.3168, 0.0868});
  Imf::Header header(1, 1);
  CHECK(read_exr_of(header, "Y", texel).color(0) == Color::all(texel.values[0]));
  CHECK(is_color(read_exr_of(header, "XYZ", texel).color(0), {0.8, 0.2, 0.05}));
  Imf::addChromaticities(header, {});
  CHECK(read_exr_of(header, "RGB", texel).values == texel.values);
  Imf::addChromaticities(header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0F, 1 / 3.0F}});
  CHECK(is_color(read_exr_of(header, "RGB", texel).color(0), {0.8, 0.2, 0.05}));
  // ACEScg, whose white is not ours.
  Imf::addChromaticities(header, {{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, {0.32168F, 0.33767F}});
  texel.set_color(0, {0.6131, 0.0702, 0.0206});
  CHECK(is_color(read_exr_of(header, "RGB", texel).color(0), {1, 0, 0}));

  Imf::StdOSStream stream;
  {
    const std::vector<Imf::Rgba> red(64, {0.8F, 0.1F, 0.1F});
    Imf::RgbaOutputFile file(stream, Imf::Header(8, 8), Imf::WRITE_YC);
    file.setFrameBuffer(red.data(), 1, 8);
    file.writePixels(8);
  }
  CHECK(is_color(read_map(stream.str()).color(3, 5), {0.8, 0.1, 0.1}));
}

TEST_CASE("an OpenEXR map is its display window") {
  Image data(3, 1);
  data.values = {1, 1, 1, 2, 2, 2, 3, 3, 3};
  const Imf::Header header(Imath::Box2i{{0, 0}, {2, 1}}, Imath::Box2i{{-1, 1}, {1, 1}});
  const Image map = read_exr_of(header, "RGB", data);
  REQUIRE(map.pixel_count() == 6);
  for (size_t i = 0; i < 6; i++) CHECK(map.color(i).x == std::array{0, 0, 0, 2, 3, 0}[i]);
}

TEST_CASE("an OpenEXR cube map shows each direction where a lat-long map does") {
  constexpr int side = 16;
  Imf::Header header(side, 6 * side);
  Imf::addEnvmap(header, Imf::ENVMAP_CUBE);
  Image cube(side, 6 * side);
  for (int i = 0; i < 6 * side * side; i++) {
    const auto face = Imf::CubeMapFace(i / (side * side));
    const Imath::V2f in_face(float(i % side), float(i / side % side));
    const Imath::V2f place = Imf::CubeMap::pixelPosition(face, header.dataWindow(), in_face);
    const Imath::V3f toward = Imf::CubeMap::direction(face, header.dataWindow(), in_face).normalized();
    cube.set_color(size_t(place.y * side + place.x), Color{toward.x, toward.y, toward.z} + Color::all(2));
  }
  const Image map = read_exr_of(header, "RGB", cube);
  CHECK(is_color(map.color(map.width / 2, map.height / 2), {2, 2, 3}));
  CHECK(is_color(map.color(map.width / 4, map.height / 2), {3, 2, 2}));
  CHECK(is_color(map.color(0, map.height / 4), {2, 2.707, 1.293}));
}

TEST_CASE("a PNM map with an overlong number or with 16 bits is refused") {
  const TempFolder folder;
  for (const char* bytes : {"P6 9223372036854775807 1 255 abc", "P6 2 1 65535 abcdefghijkl"}) {
    const auto path = folder.write("a.ppm", bytes);
    CHECK(contains(error_message(ExitCode::input, [&] { read_environment_map(path); }), "a.ppm"));
  }
}
