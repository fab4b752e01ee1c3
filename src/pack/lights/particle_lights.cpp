#include "pack/lights/particle_lights.h"

#include <algorithm>

#include "pack/lights/light_groups.h"
#include "pack/lights/light_traits.h"
#include "pack/lights/sphere_light.h"
#include "pack/shapes/primitives.h"

namespace raykiln {
namespace {

constexpr size_t most_single_particles = 1 << 16;

uint32_t end_of_set(const PackedWorld& packed, size_t set) {
  const std::vector<ParticleSetRecord>& sets = packed.particle_sets;
  return set + 1 < sets.size() ? sets[set + 1].first_primitive : PRIMITIVE(PARTICLE, packed.frame.particle_count);
}

Color linear_color(uint32_t code, const std::vector<float>& srgb_table) {
  return {srgb_table[code & 255], srgb_table[code >> 8 & 255], srgb_table[code >> 16 & 255]};
}

// Gives each particle that emits an empty entry in particle_lights.
void reserve_particle_entries(const Scene& scene, PackedWorld& packed) {
  std::vector<ParticleSetRecord>& sets = packed.particle_sets;
  for (size_t i = 0; i < sets.size(); i++) {
    if (!scene.materials[sets[i].material].emits()) continue;
    // Whatever the count, so that every frame of a trajectory gets the same program.
    packed.features.sphere_lights = packed.features.light_tree = true;
    sets[i].first_light = uint32_t(packed.particle_lights.size());
    packed.particle_lights.resize(sets[i].first_light + end_of_set(packed, i) - sets[i].first_primitive, NO_INDEX);
  }
}

}  // namespace

void add_particle_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedWorld& packed) {
  reserve_particle_entries(scene, packed);
  const bool grouped = packed.particle_lights.size() > most_single_particles;
  std::vector<Emitter> emitters;
  if (grouped) emitters.reserve(packed.particle_lights.size());

  const FrameRecord& frame = packed.frame;
  for (size_t i = 0; i < packed.particle_sets.size(); i++) {
    const ParticleSetRecord& set = packed.particle_sets[i];
    if (set.first_light == NO_INDEX) continue;
    const Color emission = scene.materials[set.material].emission;
    const uint32_t traits = light_traits(scene.materials[set.material]);
    for (uint32_t primitive = set.first_primitive; primitive < end_of_set(packed, i); primitive++) {
      const auto [center, radius] = packed.balls[ball_of_particle(frame, primitive)];
      const Color tint = linear_color(packed.particle_colors[INDEX_OF(PARTICLE, primitive)], packed.srgb_table);
      const LocalLight light = sphere_light({center.as<double>(), radius}, {}, emission * tint, traits, primitive);
      if (!(light.intensity > 0 && is_finite(light.center))) continue;
      if (!grouped)
        lights.push_back(light);
      else if (float(light.intensity) > 0)
        emitters.push_back({center, radius, float(light.intensity), {primitive, set.material}});
    }
  }

  const EmitterTree tree = add_emitter_tree(emitters, packed);
  for (uint32_t i = tree.first; i < tree.end; i++) particle_light_entry(packed, packed.emitters[i].id) = i;
  add_light_group(tree, {PARTICLE_GROUP}, lights, packed);
}

uint32_t& particle_light_entry(PackedWorld& packed, uint32_t primitive) {
  const auto after = std::ranges::upper_bound(packed.particle_sets, primitive, {}, &ParticleSetRecord::first_primitive);
  return packed.particle_lights[after[-1].first_light + primitive - after[-1].first_primitive];
}

}  // namespace raykiln
