// From a hit to the point that is shaded, and from there to the next ray. Each question goes to the kind in each lane.
#include "shapes/general.cl"
#include "shapes/particle.cl"
#include "shapes/quad.cl"
#include "shapes/sphere.cl"
#include "shapes/stick.cl"
#include "shapes/triangle.cl"
#include "shapes/voxel.cl"

// `on` is those of `lanes` whose primitive is of the kind. There must be some lanes.
#define FOR_KIND(name, feature, primitive, statement)   \
  if (feature) {                                        \
    const Mask on = lanes & is_##name(primitive);       \
    if (KINDS_IN_SCENE == 1 || any_lane(on)) statement; \
  }

INLINE Surface surface_at(const Scene* scene, Ray ray, Hit hit, Mask lanes) {
  // Until the last step, `error` is the magnitude that set_point takes.
  Surface surface = {.hit = hit,
                     .position = add_scaled(ray.origin, ray.direction, hit.distance),
                     .error = hit.distance,
                     .tint = NO_TINT};
#define ASK(KIND, name, code, bits, feature) \
  FOR_KIND(name, feature, hit.primitive, place_on_##name(scene, &surface, ray.direction, on))
  PRIMITIVE_KINDS(ASK)
#undef ASK

  surface.error = 2.0f * ULP * (surface.error + sum_of_magnitudes(surface.position));
  surface.outside = dot3(surface.normal, ray.direction) < 0.0f;
  surface.normal = choose(surface.outside, surface.normal, negate(surface.normal));
  surface.smooth_normal = choose(lanes & is_triangle(hit.primitive), surface.smooth_normal, surface.normal);
  return surface;
}

INLINE Uint material_of(const Scene* scene, Hit hit, Mask lanes) {
  Uint material = 0;
#define ASK(KIND, name, code, bits, feature) \
  FOR_KIND(name, feature, hit.primitive, material = on ? name##_material(scene, hit, on) : material)
  PRIMITIVE_KINDS(ASK)
#undef ASK
  return material;
}

// The index of the light, or of the emitter in a group, that the primitive is sampled as, or NO_INDEX.
INLINE Uint light_of(const Scene* scene, Hit hit, Mask lanes) {
  Uint light = NO_INDEX;
#define ASK(KIND, name, code, bits, feature) \
  FOR_KIND(name, feature, hit.primitive, light = on ? name##_light(scene, hit, on) : light)
  PRIMITIVE_KINDS(ASK)
#undef ASK
  return light;
}

// For any primitive but a triangle, whose UVs come from mesh_point.
OUT_OF_LINE Mapping mapping_at(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  Mapping mapping = {.tangent = splat(0.0f)};
#define ASK(KIND, name, code, bits, feature) \
  FOR_KIND(name, feature, primitive,         \
           mapping = choose_mapping(on, name##_mapping(scene, primitive, position, on), mapping))
  EXACT_KINDS(ASK)
#undef ASK
  return mapping;
}

// A ray knows the primitive that it leaves. Starting just clear of it is for others that coincide with it.
INLINE Ray leave(const Surface* surface, Vec3 direction, Mask through) {
  const Vec3 origin = add_scaled(surface->position, surface->normal, through ? -surface->error : surface->error);
  Ray ray = {origin, direction, surface->hit.primitive, surface->hit.instance};
  if (HAS_TEXTURES) {
    // A shading normal can send a ray into its own triangle. Reflected from the curved surface it mostly gets clear, so
    // that shadows end smoothly. If not, it meets the triangle again instead of leaking through it.
    const Float rise = dot3(direction, surface->normal);
    ray.origin = choose(!through & (rise < 0.0f), add(origin, surface->lift), origin);
    ray.leaves = (((through ? -rise : rise) < 0.0f) & !is_voxel(ray.leaves)) ? (Uint)NO_INDEX : ray.leaves;
  }
  return ray;
}
