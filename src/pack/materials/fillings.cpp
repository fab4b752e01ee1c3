#include "pack/materials/fillings.h"

#include <algorithm>
#include <cfloat>
#include <map>

#include "core/error.h"

namespace raykiln {
namespace {

// Light passes the surface twice, so each time it takes the root of the colour.
void let_diffuse_light_in(Material& material) {
  if (material.type == MaterialType::diffuse) material.specular = 0, material.roughness = 1;
  material.type = MaterialType::pbr;
  material.diffuse_transmission = 1;
  const Color color = material.color;
  material.diffuse_transmission_color = {std::sqrt(color.x), std::sqrt(color.y), std::sqrt(color.z)};
  TextureUse& use = material.texture(TextureSlot::diffuse_transmission_color) = material.texture(TextureSlot::color);
  use.power /= 2;
}

Triple finite_triple(Color color) { return to_triple(min(color, Color::all(FLT_MAX / 4))); }

}  // namespace

void open_filled_solids(std::vector<Material>& materials) {
  using enum MaterialType;
  for (Material& m : materials) {
    if (m.type == invisible) m.ior = 1, m.color = Color::all(1), m.textures = {}, m.thin_walled = false;
    const bool is_opaque = m.type == diffuse || m.type == plastic || (m.type == pbr && m.transmission < 1);
    if (m.medium && m.nests && !m.thin_walled && is_opaque && m.diffuse_transmission == 0) let_diffuse_light_in(m);
  }
}

void fill_medium(const Scene& scene, std::optional<uint32_t> medium, MediumRecord& record) {
  if (!medium) return;
  const Medium& filling = scene.media[*medium];
  if (filling.density) {
    record.filling = *medium + 1;
    return;
  }
  record.absorption = finite_triple(to_vector(record.absorption) + filling.absorption);
  record.scattering = finite_triple(filling.scattering);
  record.emission = finite_triple(filling.emission);
  record.anisotropy = float(filling.anisotropy);
}

void add_other_media(const Scene& scene, std::vector<uint32_t>& media, PackedWorld& packed) {
  const auto needs_volumes = [](const Material& m) {
    return m.medium || m.outer_medium || m.type == MaterialType::invisible;
  };
  Features& features = packed.features;
  features.volumes =
      !scene.volumes.empty() || scene.fog || scene.camera_medium || std::ranges::any_of(scene.materials, needs_volumes);
  if (!features.volumes) return;
  if (packed.media.empty()) packed.media = {{.ior = 1}};
  fill_medium(scene, scene.fog, packed.media[0]);

  std::map<uint32_t, uint32_t> records;
  const auto record_of = [&](std::optional<uint32_t> medium) -> uint32_t {
    if (!medium) return 0;
    const auto [entry, is_new] = records.try_emplace(*medium, uint32_t(packed.media.size()));
    if (!is_new) return entry->second;
    if (entry->second >= MOST_MEDIA)
      throw input_error("the scene has more than the limit of ", MOST_MEDIA - 1, " media");
    packed.media.push_back({.ior = 1, .substance = ~*medium, .is_boundless = true});
    fill_medium(scene, medium, packed.media.back());
    return entry->second;
  };
  media.resize(scene.materials.size());
  for (size_t i = 0; i < media.size(); i++)
    if (const Material& m = scene.materials[i]; m.states_media()) {
      const uint32_t behind = record_of(m.medium);
      media[i] = MEDIA_ARE_STATED | record_of(m.outer_medium) << 8 | behind;
    }
  packed.frame.camera.media[0] = record_of(scene.camera_medium);
  packed.frame.has_stated_media = !records.empty();
  features.media |= !records.empty();
  features.uniform_media = features.media || scene.fog;
  for (const MediumRecord& record : packed.media) {
    const double extinction = min_component(to_vector(record.scattering) + to_vector(record.absorption));
    packed.glow_of_media =
        std::max(packed.glow_of_media, max_component(to_vector(record.emission)) / std::max(extinction, 0.25));
  }
}

void unseal_lit_media(PackedWorld& packed) {
  const bool knows_lamps = packed.lamp_places.size() == packed.lights.size();
  for (size_t i = 0; i < packed.medium_bounds.size(); i++) {
    const auto is_within = [&box = packed.medium_bounds[i]](Vec3 lamp) {
      return min_component(min(lamp - box.lower, box.upper - lamp)) >= 0;
    };
    if (!knows_lamps || std::ranges::any_of(packed.lamp_places, is_within)) packed.media[i].is_sealed = false;
  }
}

}  // namespace raykiln
