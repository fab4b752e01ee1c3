#include "film/overlay_painter.h"

#include <stb_truetype.h>
#include <unicode/utf8.h>
#include <algorithm>
#include <cmath>

namespace raykiln {
namespace {

// How much of each pixel in a rectangle a mark covers.
struct Stamp {
  int left, top, width, height;
  uint32_t color;
  std::vector<uint8_t> coverage;
};

Stamp stamp_of(const Stroke& stroke, int picture_width, int picture_height) {
  constexpr int steps = 4;
  const double reach = std::max(stroke.widths[0], stroke.widths[1]) / 2 + 1;
  const auto first = [&](int axis, int size) {
    return int(std::clamp<double>(std::min(stroke.from[axis], stroke.to[axis]) - reach, 0, size));
  };
  const auto end = [&](int axis, int size) {
    return int(std::clamp<double>(std::max(stroke.from[axis], stroke.to[axis]) + reach, 0, size));
  };
  Stamp stamp{first(0, picture_width), first(1, picture_height), 0, 0, stroke.color};
  stamp.width = end(0, picture_width) - stamp.left, stamp.height = end(1, picture_height) - stamp.top;
  const double run = stroke.to[0] - stroke.from[0], rise = stroke.to[1] - stroke.from[1], size = std::hypot(run, rise);
  const auto covers = [&](double x, double y) {
    const double along = (x * run + y * rise) / (size * size), aside = std::abs(x * rise - y * run) / size;
    return along >= 0 && along <= 1 && 2 * aside <= std::lerp(stroke.widths[0], stroke.widths[1], along);
  };
  for (int y = stamp.top; y < stamp.top + stamp.height; y++)
    for (int x = stamp.left; x < stamp.left + stamp.width; x++) {
      int hits = 0;
      for (int row = 0; row < steps; row++)
        for (int column = 0; column < steps; column++)
          hits += int(covers(x + (column + 0.5) / steps - stroke.from[0], y + (row + 0.5) / steps - stroke.from[1]));
      stamp.coverage.push_back(uint8_t(hits * 255 / (steps * steps)));
    }
  return stamp;
}

std::vector<int> code_points(const std::string& text) {
  std::vector<int> codes;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (int32_t i = 0, size = int32_t(text.size()); i < size;) {
    UChar32& code = codes.emplace_back();
    U8_NEXT_OR_FFFD(bytes, i, size, code);
  }
  return codes;
}

void add_stamps(const Label& label, std::vector<Stamp>& stamps) {
  stbtt_fontinfo font;
  stbtt_InitFont(&font, embedded_font(), 0);
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, float(label.size));
  const std::vector<int> codes = code_points(label.text);
  std::vector<double> starts{0};
  for (const int code : codes) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
    starts.push_back(starts.back() + double(scale) * advance);
  }
  const auto baseline = int(std::lround(label.place[1] + 0.36 * label.size));
  for (size_t i = 0; i < codes.size(); i++) {
    const double x = label.place[0] - label.alignment * starts.back() + starts[i];
    const auto shift = float(x - std::floor(x));
    int left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&font, codes[i], scale, scale, shift, 0, &left, &top, &right, &bottom);
    Stamp stamp{int(std::floor(x)) + left, baseline + top, right - left, bottom - top, label.color};
    stamp.coverage.resize(size_t(stamp.width) * stamp.height);
    stbtt_MakeCodepointBitmapSubpixel(&font, stamp.coverage.data(), stamp.width, stamp.height, stamp.width, scale,
                                      scale, shift, 0, codes[i]);
    stamps.push_back(std::move(stamp));
  }
}

template <class Value>
void press(const Stamp& stamp, int right, int down, uint32_t color, std::span<Value> pixels, int width,
           uint32_t channels) {
  constexpr double full = std::numeric_limits<Value>::max();
  const int height = int(pixels.size() / channels / width), left = stamp.left + right, top = stamp.top + down;
  for (int y = std::max(top, 0); y < std::min(top + stamp.height, height); y++)
    for (int x = std::max(left, 0); x < std::min(left + stamp.width, width); x++) {
      const double over = stamp.coverage[size_t(y - top) * stamp.width + (x - left)] / 255.0;
      if (over == 0) continue;
      Value* pixel = &pixels[(size_t(y) * width + x) * channels];
      const double under = (1 - over) * (channels == 4 ? pixel[3] / full : 1);
      for (int i = 0; i < 3; i++)
        pixel[i] = Value(std::lround(((color >> 8 * i & 255) * full / 255 * over + pixel[i] * under) / (over + under)));
      if (channels == 4) pixel[3] = Value(std::lround(full * (over + under)));
    }
}

}  // namespace

template <class Value>
void paint_overlay(const Overlay& overlay, std::span<Value> pixels, uint32_t width, uint32_t channels) {
  const auto height = int(pixels.size() / channels / width);
  std::vector<Stamp> stamps;
  for (const Stroke& stroke : overlay.strokes) stamps.push_back(stamp_of(stroke, int(width), height));
  for (const Label& label : overlay.labels) add_stamps(label, stamps);
  const int halo = 1 + std::min(int(width), height) / 600;
  for (const Stamp& stamp : stamps)
    for (const int right : {-halo, 0, halo})
      for (const int down : {-halo, 0, halo}) press(stamp, right, down, 0xffffff, pixels, int(width), channels);
  for (const Stamp& stamp : stamps) press(stamp, 0, 0, stamp.color, pixels, int(width), channels);
}

template void paint_overlay(const Overlay&, std::span<uint8_t>, uint32_t, uint32_t);
template void paint_overlay(const Overlay&, std::span<uint16_t>, uint32_t, uint32_t);

}  // namespace raykiln
