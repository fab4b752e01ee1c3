#include "pack/shapes/particles.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/reduce.h"
#include "pack/shapes/primitives.h"

namespace raykiln {
namespace {

template <class Value>
void append(std::vector<Value>& all, std::vector<Value> more) {
  if (all.empty()) return all.swap(more);
  all.resize(all.size() + more.size());
  std::ranges::copy_backward(more, all.end());
}

StickRecord record_of(const Stick& stick, uint32_t material) {
  const Vec3 from = stick.ends[0].as<double>(), to = stick.ends[1].as<double>();
  const double span = length(to - from);
  // Rounding may have put both ends in one place.
  return {.center = to_triple((from + to) / 2),
          .radius = (stick.radii[0] + stick.radii[1]) / 2,
          .axis = to_triple(span > 0 ? (to - from) / span : Vec3{0, 0, 1}),
          .extent = float(span / 2),
          .colors = {stick.colors[0], stick.colors[1]},
          .material = material,
          .taper = span > 0 ? float((stick.radii[1] - stick.radii[0]) / span) : 0};
}

// Wide enough for the rounding of its centre, and of the test.
Ball ball_round(const StickRecord& stick) {
  const Vec3f center = to_vector(stick.center).as<float>();
  const float widest = stick.radius + std::abs(stick.taper) * stick.extent;
  return {center, 1.002F * std::sqrt(square(stick.extent) + square(widest)) + 0x1p-21F * length(center)};
}

void pack_sticks(ParticleSet& set, PackedWorld& packed) {
  const std::vector<Stick> sticks = std::move(set.sticks);
  const size_t first = packed.sticks.size(), first_ball = packed.balls.size();
  check_primitive_count(first + sticks.size(), MOST_OF_KIND(STICK), "bonds and arrows");
  packed.sticks.resize(first + sticks.size()), packed.balls.resize(first_ball + sticks.size());
  parallel_for(sticks.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      packed.balls[first_ball + i] = ball_round(packed.sticks[first + i] = record_of(sticks[i], set.material));
  });
}

}  // namespace

void pack_particles(Scene& scene, PackedWorld& packed) {
  uint64_t count = 0;
  for (const ParticleSet& set : scene.particles) count += set.particles.size();
  check_primitive_count(count, MOST_OF_KIND(PARTICLE), "particles");
  FrameRecord& frame = packed.frame;
  frame.particle_count = uint32_t(count);
  frame.particle_set_count = uint32_t(scene.particles.size());
  // Even for sets that are empty, so that every frame of a trajectory gets the same program.
  packed.features.particles = !scene.particles.empty();

  for (const SphereRecord& sphere : std::span(packed.spheres).subspan(frame.huge_sphere_count))
    packed.balls.push_back({to_vector(sphere.center).as<float>(), sphere.radius});
  for (ParticleSet& set : scene.particles) {
    constexpr uint32_t white = 0xffffff;
    packed.particle_sets.push_back(
        {PRIMITIVE(PARTICLE, uint32_t(packed.particle_colors.size())), set.material, NO_INDEX});
    set.colors.resize(set.particles.size(), white);
    append(packed.particle_colors, std::move(set.colors));
    append(packed.balls, std::move(set.particles));
  }
  for (ParticleSet& set : scene.particles) pack_sticks(set, packed);
  frame.stick_count = uint32_t(packed.sticks.size());
  packed.features.sticks = !packed.sticks.empty();
}

}  // namespace raykiln
