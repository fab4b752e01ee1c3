#include "accel/pack_particles.h"

#include <span>
#include <utility>

#include "core/error.h"
#include "core/threads.h"
#include "shared/bvh_records.h"

namespace raykiln {
namespace {

void append_colors(ParticleSet& set, std::vector<uint32_t>& colors) {
  constexpr uint32_t white = 0xffffff;
  set.colors.resize(set.particles.size(), white);
  if (colors.empty())
    colors = std::move(set.colors);
  else
    colors.insert(colors.end(), set.colors.begin(), set.colors.end());
  set.colors = std::vector<uint32_t>();
}

}  // namespace

void pack_particles(Scene& scene, PackedScene& packed) {
  uint64_t count = 0;
  for (const ParticleSet& set : scene.particles) count += set.particles.size();
  if (count >= BVH_ID_MASK) throw input_error("the scene has ", count, " particles; the limit is ", BVH_ID_MASK);
  FrameRecord& frame = packed.frame;
  frame.particle_count = uint32_t(count);
  frame.particle_set_count = uint32_t(scene.particles.size());
  // Even for sets that are empty, so that every frame of a trajectory gets the same program.
  packed.features.particles = !scene.particles.empty();

  packed.balls.reserve(frame.sphere_count - frame.huge_sphere_count + count);
  for (const SphereRecord& sphere : std::span(packed.spheres).subspan(frame.huge_sphere_count))
    packed.balls.push_back({sphere.center.x, sphere.center.y, sphere.center.z, sphere.radius});
  for (ParticleSet& set : scene.particles) {
    const size_t first = packed.balls.size();
    packed.particle_sets.push_back({uint32_t(frame.huge_sphere_count + first), set.material, NO_INDEX});
    append_colors(set, packed.particle_colors);
    const std::vector<Particle> particles = std::exchange(set.particles, {});
    packed.balls.resize(first + particles.size());
    parallel_for(particles.size(), 1 << 16, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++) {
        const auto [center, radius] = particles[i];
        packed.balls[first + i] = {center.x, center.y, center.z, radius};
      }
    });
  }
}

}  // namespace raykiln
