#include "staging/figure/arrows.h"

#include "staging/figure/derived_columns.h"

namespace raykiln {
namespace {

Vec3 vector_at(const std::array<const Column*, 3>& parts, size_t i) {
  return {parts[0]->numbers[i], parts[1]->numbers[i], parts[2]->numbers[i]};
}

// A short arrow keeps the shape of one that is eleven shafts' radii long.
void add_arrow(Drawing& drawing, Vec3f tail, Vec3f reach, float widest, Srgb color) {
  const float size = length(reach), shaft = std::min(widest, size / 11), head = 2.5F * shaft, point = 0.15F * shaft;
  const Vec3f axis = reach / size, tip = tail + reach, neck = tip - axis * (5.5F * shaft),
              barb = neck + axis * (0.3F * shaft);
  drawing.add_ball(tail, shaft, color), drawing.add_ball(tip, point, color);
  drawing.add_stick({{tail, neck}, {shaft, shaft}, {color, color}});
  drawing.add_stick({{neck, barb}, {shaft, head}, {color, color}});
  drawing.add_stick({{barb, tip}, {head, point}, {color, color}});
}

}  // namespace

ArrowLook fit_arrows(const ParticleFrame& frame, const Mask& shown, const std::string& vector,
                     std::optional<double> scale, double room) {
  const auto parts = vector_columns(frame, vector);
  std::vector<double> lengths;
  for (size_t i = 0; i < frame.positions.size(); i++)
    if (const double size = length(vector_at(parts, i)); is_shown(shown, i) && std::isnormal(size))
      lengths.push_back(size);
  if (lengths.empty()) lengths = {1};
  const auto long_one = lengths.begin() + std::ssize(lengths) * 19 / 20;
  std::ranges::nth_element(lengths, long_one);
  const double fitted = scale.value_or(room / *long_one);
  return {vector, fitted, std::min(room, fitted * *long_one) / 15};
}

Drawing draw_arrows(const ShownAtoms& atoms, const ArrowLook& look) {
  const ParticleFrame& frame = atoms.frame();
  const auto parts = vector_columns(frame, look.vector);
  Drawing drawing{{.origin = frame.origin}};
  for (size_t i = 0; i < frame.positions.size(); i++) {
    const Vec3f reach = (vector_at(parts, i) * look.scale).as<float>();
    if (!is_shown(atoms.shown, i) || !std::isnormal(length(reach)) || length(reach) < look.radius / 10) continue;
    add_arrow(drawing, frame.positions[i] - reach * (look.is_centered ? 0.5F : 0), reach, float(look.radius),
              atoms.colors[i]);
  }
  return drawing;
}

}  // namespace raykiln
