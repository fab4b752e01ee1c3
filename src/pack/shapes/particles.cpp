#include "pack/shapes/particles.h"

#include <algorithm>
#include <span>
#include <utility>

#include "pack/shapes/primitives.h"

namespace raykiln {
namespace {

template <class Value>
void append(std::vector<Value>& all, std::vector<Value> more) {
  if (all.empty()) return all.swap(more);
  all.resize(all.size() + more.size());
  std::ranges::copy_backward(more, all.end());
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
}

}  // namespace raykiln
