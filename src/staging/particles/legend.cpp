#include "staging/particles/legend.h"

#include <iomanip>

#include "core/text.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

constexpr double margin = 12, top = 44, bar_width = 24, bar_height = 300, line_height = 22, letter_width = 9;
constexpr double label_x = margin + bar_width + 10;

// Names come from files of any encoding, and XML takes neither control characters nor broken UTF-8.
std::string escaped(std::string_view text) {
  return replace_all(replace_all(replace_all(printable_utf8(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

// srgb_from_hex swaps red and blue, so it is its own inverse.
std::string hex(Srgb color) { return concat('#', std::hex, std::setfill('0'), std::setw(6), srgb_from_hex(color)); }

class SvgDrawing {
 public:
  explicit SvgDrawing(const std::string& title) { add_text(margin, 18, title); }

  template <class... Parts>
  void add(const Parts&... parts) {
    body_ += concat(parts..., '\n');
  }

  // `y` is the middle of the line.
  void add_text(double x, double y, const std::string& text) {
    add("<text x=\"", x, "\" y=\"", y + 5, "\">", escaped(text), "</text>");
    width_ = std::max(width_, x + letter_width * double(text.size()) + margin);
    height_ = std::max(height_, y + line_height);
  }

  void add_patch(double y, double height, const std::string& fill) {
    add("<rect x=\"", margin, "\" y=\"", y, "\" width=\"", bar_width, "\" height=\"", height, "\" fill=\"", fill,
        R"(" stroke="black"/>)");
    height_ = std::max(height_, y + height + margin);
  }

  std::string svg() const {
    return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width_, "\" height=\"", height_,
                  "\" viewBox=\"0 0 ", width_, ' ', height_, R"(" font-family="sans-serif" font-size="14">)", '\n',
                  body_, "</svg>\n");
  }

 private:
  std::string body_;
  double width_ = 0, height_ = 0;
};

// Multiples of 1, 2 or 5 times a power of ten, clear of the labels at the ends.
std::vector<double> ticks_of(Interval range) {
  const double span = range.highest - range.lowest;
  if (span == 0) return {range.lowest};
  const double power = std::pow(10, std::floor(std::log10(span / 6))), least = span / 6 / power;
  const double step = power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
  std::vector<double> ticks{range.lowest, range.highest};
  for (int i = 1; i <= 6; i++) {
    const double tick = (std::floor(range.lowest / step) + i) * step;
    if (std::min(tick - range.lowest, range.highest - tick) > span * line_height / bar_height) ticks.push_back(tick);
  }
  return ticks;
}

void draw_bar(SvgDrawing& drawing, const Legend& legend) {
  drawing.add(R"(<defs><linearGradient id="colors" x1="0" y1="1" x2="0" y2="0">)");
  for (size_t i = 0; i < legend.bar.size(); i++)
    drawing.add("<stop offset=\"", double(i) / double(legend.bar.size() - 1), "\" stop-color=\"", hex(legend.bar[i]),
                "\"/>");
  drawing.add("</linearGradient></defs>");
  drawing.add_patch(top, bar_height, "url(#colors)");
  for (const auto& [place, text] : legend.ticks) {
    const double y = top + bar_height * (1 - place);
    drawing.add("<path d=\"M", margin + bar_width, ' ', y, R"(h6" stroke="black"/>)");
    drawing.add_text(label_x, y, text);
  }
}

}  // namespace

Legend bar_legend(const std::string& title, const Colormap& colormap, Interval range) {
  Legend legend{title};
  const double span = range.highest - range.lowest;
  constexpr double steps = 32;
  for (int i = 0; i <= steps; i++) legend.bar.push_back(colormap(span > 0 ? i / steps : 0.5));
  // A narrow range far from zero needs more digits, and a wide one should keep its whole numbers.
  const double size = std::max({std::abs(range.lowest), std::abs(range.highest), 1e-300});
  const double digits = std::max(span > 0 ? 3 + std::log10(size / span) : 6, std::min(1 + std::log10(size), 6.0));
  for (const double tick : ticks_of(range))
    legend.ticks.emplace_back(span > 0 ? (tick - range.lowest) / span : 0.5,
                              concat(std::setprecision(std::max(int(digits), 4)), tick));
  return legend;
}

std::string legend_svg(const Legend& legend) {
  SvgDrawing drawing(legend.title);
  if (!legend.bar.empty()) draw_bar(drawing, legend);
  double y = top;
  for (const auto& [label, color] : legend.swatches) {
    drawing.add_patch(y - 8, 16, hex(color));
    drawing.add_text(label_x, y, label);
    y += line_height;
  }
  if (legend.omitted > 0) drawing.add_text(margin, y, concat("and ", legend.omitted, " more"));
  return drawing.svg();
}

}  // namespace raykiln
