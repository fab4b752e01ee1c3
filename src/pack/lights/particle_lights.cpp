#include "pack/lights/particle_lights.h"

#include <algorithm>

#include "pack/lights/sphere_light.h"

namespace raykiln {
namespace {

constexpr size_t most_sampled = 1 << 16;

Color linear_color(uint32_t code, const std::vector<float>& srgb_table) {
  return {srgb_table[code & 255], srgb_table[code >> 8 & 255], srgb_table[code >> 16 & 255]};
}

}  // namespace

void add_particle_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedScene& packed) {
  const FrameRecord& frame = packed.frame;
  std::vector<ParticleSetRecord>& sets = packed.particle_sets;
  for (size_t i = 0; i < sets.size(); i++) {
    const Material& material = scene.materials[sets[i].material];
    if (!material.emits()) continue;
    // Whatever the count, so that every frame of a trajectory gets the same program.
    packed.features.sphere_lights = packed.features.light_tree = true;
    const uint32_t first = sets[i].first_primitive;
    const uint32_t end = i + 1 < sets.size() ? sets[i + 1].first_primitive : first_quad(frame);
    if (packed.particle_lights.size() + (end - first) > most_sampled) continue;

    sets[i].first_light = uint32_t(packed.particle_lights.size());
    packed.particle_lights.resize(packed.particle_lights.size() + (end - first), NO_INDEX);
    for (uint32_t primitive = first; primitive < end; primitive++) {
      const auto [center, radius] = packed.balls[primitive - frame.huge_sphere_count];
      const Color tint = linear_color(packed.particle_colors[primitive - frame.sphere_count], packed.srgb_table);
      const LocalLight light = sphere_light({center.as<double>(), radius}, {}, material.emission * tint, primitive);
      if (light.intensity > 0 && is_finite(light.center)) lights.push_back(light);
    }
  }
}

uint32_t& particle_light_entry(PackedScene& packed, uint32_t primitive) {
  const auto after = std::ranges::upper_bound(packed.particle_sets, primitive, {}, &ParticleSetRecord::first_primitive);
  return packed.particle_lights[after[-1].first_light + primitive - after[-1].first_primitive];
}

}  // namespace raykiln
