#include "staging/particles/style.h"

#include <algorithm>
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

void warn_of_idle_settings(const ParticleSettings& settings, const ParticleFrame& frame, const MessageSink& warn) {
  const Column* chosen = settings.color_by ? find_column(frame, *settings.color_by) : nullptr;
  if (settings.colormap || settings.color_range) {
    if (!settings.color_by) warn("a colour map or range has no effect without --color-by");
    if (chosen != nullptr && !chosen->is_numeric())
      warn(concat("a colour map or range has no effect on \"", chosen->name, "\", which holds labels"));
  }
  if (settings.color_by && settings.color.all) warn("one colour for all particles has no effect with --color-by");
  if (settings.box.value_or(false) && !frame.cell) warn("it has no simulation cell for --box to outline");
}

// Whether floats would move a sphere by a visible part of its radius.
bool needs_remainders(const ParticleFrame& frame, const Mask& shown, const Radii& radii) {
  for (size_t i = 0; i < frame.remainders.size(); i++)
    if (is_shown(shown, i) && radii[i] > 0 && max_component(abs(frame.remainders[i])) > radii[i] / 128) return true;
  return false;
}

// The median of some of the shown particles. Floats that count from there are good enough to frame them.
Vec3 middle_of(const ParticleFrame& frame, const Mask& shown) {
  const size_t count = shown.empty() ? frame.positions.size() : std::ranges::count(shown, 1);
  const size_t stride = divide_up(count, size_t(255));
  std::vector<Vec3> sample;
  for (size_t i = 0, seen = 0; i < frame.positions.size(); i++)
    if (is_shown(shown, i) && seen++ % stride == 0) sample.push_back(frame.positions[i].as<double>());
  Vec3 middle;
  for (int axis = 0; axis < 3; axis++) {
    std::ranges::sort(sample, {}, [&](Vec3 position) { return position[axis]; });
    middle[axis] = sample[sample.size() / 2][axis];
  }
  return middle;
}

}  // namespace

ParticleStyle::ParticleStyle(const ParticleSettings& settings, const ParticleFrame& frame, const MessageSink& warn)
    : selection_(settings.select),
      radii_(settings, frame),
      colors_(settings, frame, checked_selection(selection_, frame, warn)) {
  if (frame.positions.empty()) warn("there is no particle to fit the view and the style to; give --fit-frame");
  warn_of_idle_settings(settings, frame, warn);
}

Mask ParticleStyle::selected(const ParticleFrame& frame) const { return select_particles(selection_, frame); }

ParticleSet ParticleStyle::spheres(const ParticleFrame& frame) const {
  ParticleSet set{.origin = frame.origin};
  const size_t count = frame.positions.size();
  if (count == 0) return set;
  const Mask shown = selected(frame);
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
  Vec3 middle;
  if (needs_remainders(frame, shown, radii)) {
    middle = middle_of(frame, shown);
    set.origin += middle;
    set.remainders.resize(starts.back());
  }
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    size_t next = starts[begin / bulk_grain];
    for_each_kept(begin, end, [&](size_t i, float radius) {
      if (!set.colors.empty()) set.colors[next] = colors[i];
      set.particles[next] = {frame.positions[i], radius};
      if (!set.remainders.empty()) set.set_center(next, frame.exact_position(i) - middle);
      next++;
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
      set.set_center(i, transform.vector(set.exact_center(i)));
      set.particles[i].radius *= scale;
    }
  });
}

}  // namespace raykiln
