#include "staging/annotations.h"

#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

class AnnotationLayout {
 public:
  explicit AnnotationLayout(const Settings& settings)
      : width_(settings.width),
        height_(settings.height),
        em_(std::max(9.0, std::min(width_, height_) / 32)),
        margin_(std::round(em_)),
        y_(margin_ + em_ / 2) {}

  Overlay finish() && { return std::move(overlay_); }

  // How far the labels reach from the left, as a share of the width.
  double share_of_labels() const {
    constexpr double letter_width = 0.62;  // in ems, and a little above the font's mean
    double right = 0;
    for (const Label& label : overlay_.labels)
      right = std::max(right, label.place[0] + em_ * (0.5 + letter_width * double(label.text.size())));
    return right / width_;
  }

  // They stand below each other, as far as there is room above the axes.
  void add_legend(const Legend& legend) {
    const double bottom = height_ - 8 * em_, line = 1.25 * em_, middle = margin_ + 0.45 * em_,
                 text = margin_ + 1.4 * em_;
    if (y_ + 2 * line > bottom) return;
    write(legend.title, {margin_, y_}), y_ += line;
    if (!legend.bar.empty()) add_bar(legend, middle, text, std::min(bottom - y_, 13 * em_));
    for (size_t i = 0; i < legend.swatches.size(); i++, y_ += line) {
      const size_t left = legend.swatches.size() + legend.omitted - i;
      if (y_ + line > bottom && left > 1) {
        write(concat("and ", left, " more"), {margin_, y_});
        y_ = height_;
        return;
      }
      add_patch(middle, y_ - 0.45 * em_, y_ + 0.45 * em_, legend.swatches[i].second, true);
      write(legend.swatches[i].first, {text, y_});
    }
    y_ += line / 2;
  }

  void add_axes(const Captions& captions, const ViewAxes& view) {
    constexpr std::array colors{srgb_from_hex(0xd03a35), srgb_from_hex(0x2c9a3c), srgb_from_hex(0x2f62d6)};
    const Transform& edges = captions.axes.edges;
    const std::array directions{normalize(edges.x), normalize(edges.y), normalize(edges.z)};
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return std::pair(-dot(directions[axis], view.forward), axis); });
    for (const int axis : order) {
      const double x = dot(directions[axis], view.right), y = -dot(directions[axis], view.up), seen = std::hypot(x, y);
      if (seen < 0.15) continue;
      const auto at = [&](double ems) {
        return PicturePoint{margin_ + em_ * (3 + x / seen * ems), height_ - margin_ - em_ * (3 - y / seen * ems)};
      };
      const double tip = 2.4 * seen, neck = tip - 0.7 * seen;
      overlay_.strokes.push_back({at(0), at(neck + 0.05), {0.16 * em_, 0.16 * em_}, colors[axis]});
      overlay_.strokes.push_back({at(neck), at(tip), {0.55 * em_, 0}, colors[axis]});
      overlay_.labels.push_back(
          {std::string(1, (captions.names_edges ? "abc" : "xyz")[axis]), at(tip + 0.55), em_, 0.5, colors[axis]});
    }
  }

  // The longest round length that is at most a fifth of the picture's width.
  void add_scale(double pixels_per_unit, bool is_in_angstroms) {
    const double room = width_ / 5 / pixels_per_unit, power = std::pow(10, std::floor(std::log10(room)));
    if (!std::isnormal(power)) return;
    const double size = power * (room >= 5 * power ? 5 : room >= 2 * power ? 2 : 1), pixels = size * pixels_per_unit;
    const double right = width_ - margin_, y = height_ - margin_ - 0.15 * em_;
    overlay_.strokes.push_back({{right - pixels, y}, {right, y}, {0.3 * em_, 0.3 * em_}});
    write(concat(size, is_in_angstroms ? " Å" : ""), {right - pixels / 2, y - 0.9 * em_}, 0.5);
  }

  void add_time(const std::string& moment) { write(moment, {width_ - margin_, margin_ + em_ / 2}, 1); }

 private:
  void write(const std::string& text, PicturePoint place, double alignment = 0) {
    constexpr size_t longest = 120;
    overlay_.labels.push_back({printable_utf8(text.substr(0, longest)), place, em_, alignment});
  }

  void add_patch(double x, double top, double bottom, Srgb color, bool has_rim) {
    const double width = 0.9 * em_, rim = std::max(1.0, em_ / 20);
    if (has_rim)
      overlay_.strokes.push_back(
          {{x, top - rim}, {x, bottom + rim}, {width + 2 * rim, width + 2 * rim}, srgb_from_hex(0x404040)});
    overlay_.strokes.push_back({{x, top}, {x, bottom}, {width, width}, color});
  }

  // Each step reaches the top, and is painted over by the next, which leaves no seams.
  void add_bar(const Legend& legend, double middle, double text, double height) {
    for (size_t i = 0; i < legend.bar.size(); i++)
      add_patch(middle, y_, y_ + height * (1 - double(i) / double(legend.bar.size())), legend.bar[i], i == 0);
    for (const auto& [place, label] : legend.ticks)
      if (place == 0 || place == 1 || std::min(place, 1 - place) * height > em_)
        write(label, {text, y_ + height * (1 - place)});
    y_ += height + em_;
  }

  double width_, height_, em_, margin_, y_;
  Overlay overlay_;
};

AnnotationLayout layout_of_legends(const Captions& captions, const Settings& settings) {
  AnnotationLayout layout(settings);
  if (std::ranges::count(settings.output.annotations, Annotation::legend) > 0)
    for (const Legend& legend : captions.legends) layout.add_legend(legend);
  return layout;
}

}  // namespace

Captions captions_of(SceneRecipe& recipe, uint32_t frame) {
  Captions captions{.axes = subject_axes(recipe, frame)};
  const auto add_legends = [&](const Figure& figure) {
    std::ranges::copy(figure.legends(), std::back_inserter(captions.legends));
  };
  for (const ParticleObject& object : recipe.particles) add_legends(object.figure);
  for (const VolumeObject& object : recipe.volumes) {
    if (object.style.legend()) captions.legends.push_back(*object.style.legend());
    if (object.style.atoms()) add_legends(*object.style.atoms());
  }
  if (!recipe.particles.empty()) {
    const ParticleObject& object = recipe.particles[0];
    const ParticleFrame& particles = object.source->frame(frame);
    const RadiusRule& radii = object.figure.radii();
    captions.is_in_angstroms = particles.is_in_angstroms || (!radii.element_column.empty() && radii.element_scale == 1);
    captions.names_edges = captions.axes.are_of_a_lattice && particles.is_crystal;
    captions.unit = std::cbrt(std::abs(object.placement.transform.determinant()));
    if (!captions.names_edges) captions.axes = {object.placement.transform};
  } else if (!recipe.volumes.empty()) {
    const VolumeStyle& style = recipe.volumes[0].style;
    captions.is_in_angstroms = style.atoms().has_value(), captions.names_edges = captions.axes.are_of_a_lattice;
    captions.unit = std::cbrt(std::abs(style.transform().determinant()));
  }
  return captions;
}

std::string moment_of(SceneRecipe& recipe, uint32_t frame) {
  for (const ParticleObject& object : recipe.particles)
    if (const std::string& moment = object.source->frame(frame).moment; !moment.empty()) return moment;
  return {};
}

double room_for_legends(const Captions& captions, const Settings& settings) {
  return std::min(layout_of_legends(captions, settings).share_of_labels(), 1.0 / 3);
}

Overlay lay_out_annotations(const Captions& captions, const std::string& moment, const Camera& camera,
                            const Settings& settings) {
  AnnotationLayout layout = layout_of_legends(captions, settings);
  const auto is_wanted = [&](Annotation kind) { return std::ranges::count(settings.output.annotations, kind) > 0; };
  if (is_wanted(Annotation::axes)) layout.add_axes(captions, view_axes(camera));
  const double seen_height = camera.ortho_height > 0
                                 ? camera.ortho_height
                                 : 2 * length(camera.look_at - camera.position) * std::tan(radians(camera.fov) / 2);
  if (is_wanted(Annotation::scale))
    layout.add_scale(settings.height / seen_height * captions.unit, captions.is_in_angstroms);
  if (is_wanted(Annotation::time) && !moment.empty()) layout.add_time(moment);
  return std::move(layout).finish();
}

}  // namespace raykiln
