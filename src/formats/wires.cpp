#include "formats/wires.h"

#include "formats/options/colormap.h"

namespace raykiln {
namespace {

float median_length(const std::vector<Stick>& sticks) {
  std::vector<float> lengths;
  lengths.reserve(sticks.size());
  for (const Stick& stick : sticks) lengths.push_back(length(stick.ends[1] - stick.ends[0]));
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return *middle;
}

}  // namespace

void add_wires(Scene& model, const Wires& wires, const Transform& transform, uint32_t material, uint32_t name) {
  const Mesh& vertices = wires.vertices;
  const auto place_of = [&](uint32_t i) { return transform.vector(vertices.positions[i].as<double>()).as<float>(); };
  const auto color_of = [&](uint32_t i) {
    return vertices.colors.empty()
               ? 0xffffff
               : srgb_from_linear({vertices.colors[i][0], vertices.colors[i][1], vertices.colors[i][2]});
  };
  ParticleSet points{.origin = transform.origin, .material = material, .name = name}, lines = points;
  const auto add_ball = [&](ParticleSet& set, uint32_t i) {
    set.particles.push_back({place_of(i), 0});
    set.colors.push_back(color_of(i));
  };
  for (const uint32_t i : wires.points)
    if (is_finite(place_of(i))) add_ball(points, i);
  std::vector<bool> is_joint(vertices.positions.size());
  for (const auto& [from, to] : wires.lines) {
    if (!std::isnormal(length(place_of(from) - place_of(to)))) continue;
    lines.sticks.push_back({{place_of(from), place_of(to)}, {}, {color_of(from), color_of(to)}});
    for (const uint32_t end : {from, to})
      if (!is_joint[end]) is_joint[end] = true, add_ball(lines, end);
  }
  for (ParticleSet* set : {&points, &lines})
    if (!set->particles.empty()) model.particles.push_back(std::move(*set));
}

void size_wires(Scene& model) {
  if (model.particles.empty()) return;
  const double extent = length(loose_bounds(model).size()), size = extent > 0 ? extent : 1;
  double points = 0;
  for (const ParticleSet& set : model.particles) points += set.sticks.empty() ? double(set.particles.size()) : 0;
  for (ParticleSet& set : model.particles) {
    // Points mostly sample a surface.
    const auto radius =
        float(set.sticks.empty() ? size * std::min(0.01, 0.3 / std::sqrt(points))
                                 : std::clamp(0.1 * median_length(set.sticks), 0.0007 * size, 0.004 * size));
    for (Particle& ball : set.particles) ball.radius = radius;
    for (Stick& stick : set.sticks) stick.radii.fill(radius);
  }
}

}  // namespace raykiln
