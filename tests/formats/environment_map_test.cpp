#include "formats/images/environment_map.h"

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
  for (const char* size : {"-Y 0 +X 4", "-Y -1 +X 4", "-Y 4000000000 +X 4000000000", "+X 1 -Y 1", "-Y one +X 1"})
    CHECK(contains(refusal_of(radiance_header + size + "\nabcd"), "size"));
  CHECK(contains(refusal_of("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd"), "xyze"));
  CHECK(contains(refusal_of("P6 1 1 255 abc"), "neither"));
}

TEST_CASE("texels that are negative or not finite become 0") {
  Image map(2, 1);
  map.values = {NAN, INFINITY, -1, 1, 2, 3};
  CHECK(read_map(encode_image(map, ImageFormat::exr, {})).values == std::vector<float>{0, 0, 0, 1, 2, 3});
}
