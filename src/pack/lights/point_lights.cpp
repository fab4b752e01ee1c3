#include "pack/lights/point_lights.h"

#include "pack/lights/light_traits.h"
#include "pack/materials/textures.h"
#include "pack/shapes/primitives.h"

namespace raykiln {
namespace {

static_assert(int(Falloff::linear) == FALLOFF_LINEAR && int(Falloff::smooth) == FALLOFF_SMOOTH &&
              int(Falloff::quartic) == FALLOFF_QUARTIC);

// From 0 at a spot's outer angle to 1 at its inner one.
struct Fade {
  double scale = 0, offset = 1;
};

Fade fade_of(const Light& light) {
  if (light.type != LightType::spot) return {};
  const bool by_angle = light.falloff == Falloff::linear;
  const auto measure = [&](double degrees) { return by_angle ? -degrees / 360 : std::cos(radians(degrees)); };
  const double scale = 1 / std::max(measure(light.inner_angle) - measure(light.outer_angle), 1e-5);
  return {by_angle ? -scale : scale, -measure(light.outer_angle) * scale};
}

bool has_beam(const Light& light) {
  return light.type == LightType::projector ||
         (light.type == LightType::spot && (light.falloff != Falloff::quadratic || light.image.texture >= 0));
}

// At right angles to the light's `up`. Where it looks straight along that, any direction across it will do.
Vec3 right_of(const Light& light) {
  for (const Vec3 up : {normalize(light.up), Vec3{0, 0, -1}})
    if (const Vec3 right = cross(light.direction, up); length(right) > 1e-6) return normalize(right);
  return {1, 0, 0};
}

// Returns what names it in the light's `kind`.
uint32_t add_beam(const Scene& scene, const Light& light, PackedWorld& packed) {
  constexpr double widest = 89.9;  // that a flat image can span
  const double height = 2 * std::tan(radians(std::min(light.outer_angle, widest)));
  const Vec3 right = right_of(light), down = cross(light.direction, right);
  packed.features.beams = true;
  packed.beams.push_back(
      {.right = to_triple(right / (height * light.aspect)),
       .falloff = light.type == LightType::projector ? uint32_t(FALLOFF_PROJECTOR) : uint32_t(light.falloff),
       .down = to_triple(down / height),
       .texture = light.image.texture >= 0 ? pack_lone_texture(scene, light.image, packed) : NO_INDEX});
  check_primitive_count(packed.beams.size(), most_light_details, "spots and projectors");
  return light_detail(packed.beams.size() - 1);
}

// A beam is aimed at something in the scene, so its narrowness counts for less than it would in its power.
double weight_of(const Light& light) {
  return light.type == LightType::point ? 1 : std::sin(radians(light.outer_angle) / 2);
}

}  // namespace

void add_point_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedWorld& packed) {
  for (const Light& light : scene.lights) {
    const double intensity = mean(light.strength) * weight_of(light);
    if (light.type == LightType::directional || intensity <= 0) continue;
    const Fade fade = fade_of(light);
    lights.push_back({.record = {.position = to_triple(light.position),
                                 .kind = LIGHT_POINT | (has_beam(light) ? add_beam(scene, light, packed) : 0),
                                 .first = to_triple(light.direction),
                                 .size = float(fade.scale),
                                 .spread = float(fade.offset),
                                 .emission = to_triple(light.strength),
                                 .primitive = NO_INDEX},
                      .center = light.position,
                      .radius = 0,
                      .intensity = intensity});
  }
}

}  // namespace raykiln
