#include "film/image_file.h"

#include "film/display.h"
#include "film/film.h"
#include "film/png.h"
#include "formats/images/environment_map.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

// Smooth, and different under every flip.
static Image gradient(double peak) {
  Image image(19, 11);
  for (uint32_t y = 0; y < 11; y++)
    for (uint32_t x = 0; x < 19; x++) image.set_color(y * 19 + x, Color{(x + 20) / 38.0, (y + 20) / 30.0, 0.3} * peak);
  return image;
}

TEST_CASE("a film develops into the mean of its samples") {
  const Image image =
      develop({.width = 1, .height = 1, .channels = 4, .samples = {8}, .unit = 0.25, .sums = {8, 32, 0, 6}});
  CHECK(image.values == std::vector{0.25f, 1.0f, 0.0f, 0.75f});
}

TEST_CASE("the linear formats keep their values whatever the exposure") {
  const TempFolder folder;
  const Image image = gradient(300);
  const auto written = [&](const char* name) {
    return folder.write(name,
                        encode_image(image, image_format_of(name), {.exposure = 3, .tone_map = ToneMap::neutral}));
  };
  CHECK(largest_difference(read_pfm(written("a.pfm")), image) == 0);
  CHECK(largest_difference(read_environment_map(written("a.EXR")), image) == 0);
  const Image rgbe = read_environment_map(written("a.hdr"));
  CHECK(largest_difference(rgbe, image) <= 300 / 256.0);
  CHECK(relative_error(mean_color(rgbe), mean_color(image)) < 1e-3);
}

TEST_CASE("the 8-bit formats hold the same sRGB picture") {
  const Image image = gradient(1);
  Image expected = image;
  for (float& value : expected.values) value = float(std::round(255 * linear_to_srgb(value)));
  CHECK(largest_difference(decode_bytes(encode_image(image, ImageFormat::png, {})), expected) == 0);
  CHECK(largest_difference(decode_bytes(encode_image(image, ImageFormat::ppm, {})), expected) == 0);
  CHECK(largest_difference(decode_bytes(encode_image(image, ImageFormat::jpeg, {})), expected) <= 4);
}

TEST_CASE("every sRGB byte survives the way to linear and back") {
  Image ramp(256, 1);
  for (size_t i = 0; i < 256; i++) ramp.set_color(i, Color::all(srgb_to_linear(double(i) / 255)));
  const std::vector<uint8_t> bytes = display_bytes(ramp, {}, 3);
  for (size_t i = 0; i < 256; i++) CHECK(bytes[3 * i] == i);
}

TEST_CASE("the table of sRGB bytes rounds as the curve does") {
  Image ramp(30'000, 1);
  for (size_t i = 0; i < ramp.values.size(); i++) ramp.values[i] = float(i) / float(ramp.values.size() - 1);
  std::vector<uint8_t> wanted(ramp.values.size());
  for (size_t i = 0; i < wanted.size(); i++) wanted[i] = uint8_t(std::lround(255 * linear_to_srgb(ramp.values[i])));
  CHECK(display_bytes(ramp, {}, 3) == wanted);
}

TEST_CASE("a PNG of noise comes back whole from one strip or many") {
  const auto [width, height, channels] =
      GENERATE(table<uint32_t, uint32_t, uint32_t>({{1, 1, 3}, {301, 333, 3}, {256, 256, 4}, {50'000, 2, 4}}));
  std::vector<uint8_t> bytes(size_t(width) * height * channels);
  for (size_t i = 0; i < bytes.size(); i++) bytes[i] = uint8_t((i * i * 0x9e3779b97f4a7c15) >> 56);
  const Image image = decode_bytes(encode_png(bytes, width, height, channels));
  CHECK(image.width == width);
  CHECK(std::equal(bytes.begin(), bytes.end(), image.values.begin(), image.values.end()));
}

TEST_CASE("exposure is in stops and what is too bright clips") {
  Image pixel(1, 1);
  pixel.set_color(0, {0.125, 1e30, 0});
  CHECK(display_bytes(pixel, {.exposure = 2}, 3) == std::vector<uint8_t>{188, 255, 0});
}

TEST_CASE("the neutral curve keeps mid tones and rises smoothly to white") {
  CHECK(relative_error(tone_map({0.54, 0.34, 0.14}, ToneMap::neutral), {0.5, 0.3, 0.1}) < 1e-9);
  CHECK(tone_map({}, ToneMap::neutral) == Color{});
  CHECK(min_component(tone_map({1e4, 0, 0}, ToneMap::neutral)) > 0.99);
  for (int step = 0; step < 400; step++) {
    const double rise = tone_map(Color::all((step + 1) * 0.01), ToneMap::neutral).x -
                        tone_map(Color::all(step * 0.01), ToneMap::neutral).x;
    CHECK((rise > 0 && rise < 0.0101));
  }
}

TEST_CASE("an unknown extension is refused with the known ones") {
  CHECK(contains(error_message(ExitCode::usage, [] { image_format_of("a.gif"); }), ".png"));
}

TEST_CASE("a PNG says that it is sRGB and who wrote it") {
  using namespace std::string_view_literals;
  const std::string file = encode_image(gradient(1), ImageFormat::png, {});
  CHECK(contains(file, "\0\0\0\1sRGB\0\xae\xce\x1c\xe9"sv));
  CHECK(contains(file, "tEXtSoftware\0raykiln"sv));
  CHECK(is_our_png(file));
}
