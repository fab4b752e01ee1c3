#include "staging/particles/spheres.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/integers.h"
#include "core/reduce.h"

namespace raykiln {
namespace {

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

ParticleSet spheres_of(const ParticleFrame& frame, const Mask& shown, const Radii& radii, const Colors* colors,
                       bool keeps_detail) {
  ParticleSet set{.origin = frame.origin};
  const size_t count = frame.positions.size();
  if (count == 0) return set;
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
  if (colors != nullptr) set.colors.resize(starts.back());
  Vec3 middle;
  if (keeps_detail && needs_remainders(frame, shown, radii)) {
    middle = middle_of(frame, shown);
    set.origin += middle;
    set.remainders.resize(starts.back());
  }
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    size_t next = starts[begin / bulk_grain];
    for_each_kept(begin, end, [&](size_t i, float radius) {
      if (colors != nullptr) set.colors[next] = (*colors)[i];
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
  parallel_for(set.sticks.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (Stick& stick : std::span(set.sticks).subspan(begin, end - begin))
      for (int i = 0; i < 2; i++)
        stick.ends[i] = transform.vector(stick.ends[i].as<double>()).as<float>(), stick.radii[i] *= scale;
  });
  std::erase_if(set.sticks, [](const Stick& stick) { return stick.ends[0] == stick.ends[1]; });
}

}  // namespace raykiln
