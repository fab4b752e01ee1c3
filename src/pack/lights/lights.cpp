#include "pack/lights/lights.h"

#include "pack/lights/glow_tree.h"
#include "pack/lights/lamp_clusters.h"
#include "pack/lights/light_groups.h"
#include "pack/lights/light_traits.h"
#include "pack/lights/light_tree.h"
#include "pack/lights/particle_lights.h"
#include "pack/lights/point_lights.h"
#include "pack/lights/sphere_light.h"
#include "pack/lights/triangle_lights.h"
#include "pack/lights/voxel_groups.h"

namespace raykiln {
namespace {

LocalLight quad_light(const Quad& quad, Color emission, uint32_t traits, uint32_t primitive) {
  const Vec3 area = cross(quad.edge_u, quad.edge_v);
  return {.record = {.position = to_triple(quad.corner),
                     .kind = LIGHT_QUAD | traits,
                     .first = to_triple(quad.edge_u),
                     .size = 1,
                     .second = to_triple(quad.edge_v),
                     .emission = to_triple(emission),
                     .primitive = primitive},
          .center = bounds(quad).center(),
          .radius = length(bounds(quad).size()) / 2,
          .intensity = mean(emission) * length(area) * mean_projection(traits),
          .facing = facing_of(traits, area)};
}

void add_quad_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedWorld& packed) {
  constexpr GlowPatch whole_texture{{Uv{0, 1}, Uv{1, 1}, Uv{0, 0}}, false};
  const auto brightness_of = [&](const Material& material) {
    return Brightness(scene.textures, material.emits() ? material.texture(TextureSlot::emission) : TextureUse{});
  };
  GlowBudget budget;
  for (const Quad& quad : scene.quads) budget.count(whole_texture, brightness_of(scene.materials[quad.material]));
  for (uint32_t i = 0; i < scene.quads.size(); i++) {
    const Material& material = scene.materials[scene.quads[i].material];
    if (!material.emits()) continue;
    LocalLight& light =
        lights.emplace_back(quad_light(scene.quads[i], material.emission, light_traits(material), PRIMITIVE(QUAD, i)));
    if (const Brightness brightness = brightness_of(material); brightness.varies()) {
      const GlowSurvey survey(whole_texture, brightness, budget.cells_across(whole_texture, brightness));
      light.intensity *= survey.mean_brightness();
      light.record.kind |= survey.add_tree(packed.glow_nodes);
    }
  }
}

LocalLight shape_light(const ShapeRecord& shape, const Box& box, const Material& material, uint32_t primitive) {
  const uint32_t traits = light_traits(material);
  const bool is_flat = shape.type == SHAPE_DISC;
  // Otherwise between a tube's half and a solid's quarter.
  const double projection = is_flat ? mean_projection(traits) : 1.0 / 3;
  return {.record = {.position = shape.center,
                     .kind = LIGHT_SHAPE | traits,
                     .size = shape.area,
                     .emission = to_triple(material.emission),
                     .primitive = primitive},
          .center = box.center(),
          .radius = length(box.size()) / 2,
          .intensity = mean(material.emission) * shape.area * projection,
          .facing = is_flat ? facing_of(traits, to_vector(shape.axis)) : Vec3{}};
}

std::vector<LocalLight> local_lights(const Scene& scene, const CameraRays& rays, PackedWorld& packed) {
  std::vector<LocalLight> lights;
  const CapFinder caps(scene, rays);
  uint32_t primitive = PRIMITIVE(SPHERE, 0);
  for (const Sphere& sphere : scene.spheres) {
    if (const Material& material = scene.materials[sphere.material]; material.emits())
      lights.push_back(
          sphere_light(sphere, caps.reachable_cap(sphere), material.emission, light_traits(material), primitive));
    primitive++;
  }
  add_quad_lights(scene, lights, packed);
  primitive = PRIMITIVE(GENERAL, 0);
  for_each_general_shape(scene, [&](const auto& shape) {
    if (const Material& material = scene.materials[shape.material]; material.emits())
      lights.push_back(shape_light(packed.shapes[INDEX_OF(GENERAL, primitive)], bounds(shape), material, primitive));
    primitive++;
  });
  add_point_lights(scene, lights, packed);
  std::erase_if(lights, [](const LocalLight& light) { return light.intensity <= 0; });
  return lights;
}

void add_voxel_lights(const Scene& scene, const VoxelLights& voxel_lights, std::vector<LocalLight>& lights,
                      PackedWorld& packed) {
  add_voxel_groups(scene, voxel_lights.groups, lights, packed);
  for (uint32_t i = 0; i < voxel_lights.single.size(); i++) {
    const auto& [quad, sheet] = voxel_lights.single[i];
    const Material& material = scene.materials[quad.material];
    lights.push_back(quad_light(quad, material.emission, light_traits(material) & LIGHT_PATTERNED, sheet));
    lights.back().voxel_light = i;
  }
}

// Until the tree has put the lights in order, spans refer to them by their first numbers.
void renumber_spans(const std::vector<LocalLight>& lights, PackedWorld& packed) {
  std::vector<uint32_t> indices(packed.voxel_spans.size(), NO_INDEX);  // each of those lights has a span
  for (uint32_t i = 0; i < lights.size(); i++)
    if (lights[i].voxel_light != NO_INDEX) indices[lights[i].voxel_light] = i;
  for (uint32_t i = 0; i < packed.voxel_objects.size(); i++) {
    if (is_grouped(packed, VOXEL_GROUP(i))) continue;
    const VoxelObjectRecord& object = packed.voxel_objects[i];
    for (VoxelSpanRecord& span : std::span(packed.voxel_spans).subspan(object.first_span, object.span_count))
      if (span.light != NO_INDEX) span.light = indices[span.light];
  }
}

// The radiance that the lights give a white surface in view, which is about a unit from the origin.
double level_in_view(const std::vector<LocalLight>& lights) {
  double level = 0;
  for (const LocalLight& light : lights)
    level += light.intensity / (pi * (dot(light.center, light.center) + square(light.radius) + 0.25));
  return level;
}

// Where the kernels look for the light of a hit. Points have no such place, and voxels have their spans.
uint32_t* light_entry(const LightRecord& light, PackedWorld& packed) {
  const uint32_t id = light.primitive;
  if (kind_of(light) == LIGHT_GROUP) return &packed.light_groups[id].light;
  if (IS_KIND(SPHERE, id)) return &packed.spheres[INDEX_OF(SPHERE, id)].light;
  if (IS_KIND(QUAD, id)) return &packed.quads[INDEX_OF(QUAD, id)].light;
  if (IS_KIND(GENERAL, id)) return &packed.shapes[INDEX_OF(GENERAL, id)].light;
  if (IS_KIND(PARTICLE, id)) return &particle_light_entry(packed, id);
  return IS_KIND(TRIANGLE, id) ? &triangle_light_entry(packed, id) : nullptr;
}

void pack_local_lights(std::vector<LocalLight> lights, double peak_radiance, PackedWorld& packed) {
  packed.light_nodes = build_light_tree(lights);
  if (!packed.casters.empty()) packed.lamp_clusters = cluster_lamps(packed.light_nodes, lights, peak_radiance);
  constexpr size_t most_probed_lamps = 1 << 16;
  if (packed.features.media && lights.size() <= most_probed_lamps)
    for (const LocalLight& light : lights) packed.lamp_places.push_back(light.center);
  packed.light_facings = find_facings(packed.light_nodes, lights);
  packed.frame.has_light_facings = !packed.light_facings.empty();
  renumber_spans(lights, packed);
  for (const LocalLight& light : lights) {
    const LightRecord& record = light.record;
    const auto index = uint32_t(packed.lights.size());
    if (uint32_t* entry = light_entry(record, packed)) *entry = index;
    packed.features.shape_lights |= kind_of(record) == LIGHT_SHAPE;
    packed.features.sphere_lights |= kind_of(record) == LIGHT_SPHERE;
    packed.features.quad_lights |= kind_of(record) == LIGHT_QUAD;
    packed.features.point_lights |= kind_of(record) == LIGHT_POINT;
    packed.lights.push_back(record);
  }
  packed.frame.light_count = uint32_t(lights.size());
  packed.features.light_tree |= lights.size() > 1;
}

// Its probability is, for now, the level of its light.
SunRecord pack_sun(const Light& light) {
  // A disc much narrower than a direction's rounding error could not be told from a point.
  const double half_angle = light.angular_diameter < 0.01 ? 0 : radians(light.angular_diameter) / 2;
  const double projected_solid_angle = half_angle > 0 ? pi * square(std::sin(half_angle)) : 1;
  return {.toward = to_triple(-light.direction),
          .cone_height = float(2 * square(std::sin(half_angle / 2))),
          .emission = to_triple(light.strength / projected_solid_angle),
          .probability = float(mean(light.strength) / pi)};
}

}  // namespace

LightLevels pack_lights(const Scene& scene, const std::vector<MeshGroup>& groups, const VoxelLights& voxel_lights,
                        const CameraRays& rays, bool sample_emitters, PackedWorld& packed) {
  std::vector<LocalLight> lights = local_lights(scene, rays, packed);
  add_particle_lights(scene, lights, packed);
  add_triangle_lights(scene, groups, lights, packed);
  add_voxel_lights(scene, voxel_lights, lights, packed);
  LightLevels levels{0, level_in_view(lights)};
  for (const Material& material : scene.materials)
    levels.peak =
        std::max(levels.peak, max_component(material.type == MaterialType::unlit ? material.color : material.emission));
  if (!sample_emitters)
    std::erase_if(lights, [](const LocalLight& light) { return kind_of(light.record) != LIGHT_POINT; });

  FrameRecord& frame = packed.frame;
  frame.light_probability = float(level_in_view(lights));
  pack_local_lights(std::move(lights), levels.peak, packed);

  for (const Light& light : scene.lights)
    if (light.type == LightType::directional && mean(light.strength) > 0) packed.suns.push_back(pack_sun(light));
  frame.sun_count = uint32_t(packed.suns.size());
  packed.features.suns = !packed.suns.empty();

  for (const SunRecord& sun : packed.suns) {
    levels.peak = std::max(levels.peak, max_component(to_vector(sun.emission)));
    levels.typical += sun.probability;
  }
  return levels;
}

}  // namespace raykiln
