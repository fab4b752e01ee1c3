// What is drawn over a finished picture. Lengths are in pixels from its top left corner, and colours are 0xBBGGRR in
// sRGB.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace raykiln {

using PicturePoint = std::array<double, 2>;

// A straight band with square ends, which may taper.
struct Stroke {
  PicturePoint from, to;
  std::array<double, 2> widths;
  uint32_t color = 0;
};

struct Label {
  std::string text;    // UTF-8
  PicturePoint place;  // at half the height of a capital
  double size;
  double alignment = 0;  // the share of its width that is left of its place
  uint32_t color = 0;
};

struct Overlay {
  std::vector<Stroke> strokes;
  std::vector<Label> labels;

  bool empty() const { return strokes.empty() && labels.empty(); }
};

}  // namespace raykiln
