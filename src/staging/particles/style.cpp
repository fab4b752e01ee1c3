#include "staging/particles/style.h"

#include <numeric>

#include "core/integers.h"
#include "core/reduce.h"
#include "formats/options/values.h"
#include "staging/particles/selection.h"

namespace raykiln {
namespace {

Mask checked_selection(const std::vector<Comparison>& selection, const ParticleFrame& frame, const MessageSink& warn) {
  check_labels(selection, frame, warn);
  Mask shown = select_particles(selection, frame);
  if (!shown.empty() && std::find(shown.begin(), shown.end(), 1) == shown.end())
    throw BadValue(
        "the selection leaves no particle to fit the view to; see the columns' ranges with \"raykiln info\", or give "
        "--fit-frame");
  return shown;
}

}  // namespace

ParticleStyle::ParticleStyle(const ParticleSettings& settings, const ParticleFrame& frame, const MessageSink& warn)
    : selection_(settings.select),
      radii_(settings, frame),
      colors_(settings, frame, checked_selection(selection_, frame, warn)) {
  if (frame.positions.empty()) warn("there is no particle to fit the view and the style to; give --fit-frame");
  if (!settings.color_by && (settings.colormap || settings.color_range))
    warn("a colour map or range has no effect without --color-by");
  if (settings.box.value_or(false) && !frame.cell) warn("it has no simulation cell for --box to outline");
}

ParticleSet ParticleStyle::spheres(const ParticleFrame& frame) const {
  ParticleSet set{.origin = frame.origin};
  const size_t count = frame.positions.size();
  if (count == 0) return set;
  const Mask shown = select_particles(selection_, frame);
  const Radii radii(radii_, frame);
  const Colors colors(colors_, frame);
  const auto for_each_kept = [&](size_t begin, size_t end, const auto& visit) {
    for (size_t i = begin; i < end; i++)
      if (const float radius = is_shown(shown, i) ? float(radii[i]) : 0; radius > 0 && std::isfinite(radius))
        visit(i, radius);
  };

  // Counting first lets each block write its own part of the result, in the file's order.
  std::vector<size_t> starts(divide_up(count, bulk_grain) + 1);
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    size_t kept = 0;
    for_each_kept(begin, end, [&](size_t, float) { kept++; });
    starts[begin / bulk_grain + 1] = kept;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  set.particles.resize(starts.back());
  if (colors_.has_colors()) set.colors.resize(starts.back());
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    size_t next = starts[begin / bulk_grain];
    for_each_kept(begin, end, [&](size_t i, float radius) {
      if (!set.colors.empty()) set.colors[next] = colors[i];
      set.particles[next++] = {frame.positions[i], radius};
    });
  });
  return set;
}

void transform_particles(ParticleSet& set, const Transform& transform) {
  set.origin = transform.point(set.origin);
  if (transform == translation(transform.origin)) return;
  const auto scale = float(std::cbrt(std::abs(transform.determinant())));
  parallel_for(set.particles.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
      Particle& particle = set.particles[i];
      particle = {transform.vector(particle.center.as<double>()).as<float>(), particle.radius * scale};
    }
  });
}

}  // namespace raykiln
