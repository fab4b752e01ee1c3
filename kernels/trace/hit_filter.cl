// What a walk through a structure asks of the scene.
#include "math/sampler.cl"
#include "shapes/general.cl"
#include "shapes/mesh_point.cl"
#include "trace/bvh_ray.cl"
#include "trace/holes.cl"

typedef struct {
  const Scene* scene;
  uint random;
  bool from_camera;
} BvhFilter;

// Lets rays pass through what is cut out by alpha, and the camera see through the back of a one-sided surface.
INLINE bool bvh_accepts(const BvhFilter* filter, uint instance, uint primitive, float u, float v, bool front_face) {
  const Scene* scene = filter->scene;
  if (filter->from_camera && !front_face &&
      scene->materials[part_of(scene, primitive, instance)->material].flags & MATERIAL_ONE_SIDED)
    return false;
  if (primitive < scene->frame->first_cutout) return true;
  const float opacity = opacity_at(scene, mesh_point(scene, primitive, instance, u, v));
  if (opacity <= 0.0f || opacity >= 1.0f) return opacity > 0.0f;
  // The draw depends on the triangle and not on the order of the visits, so that every tree gives the same picture.
  return float_at(opacity_draw(filter->random, primitive + instance * 0x2c9277b5u), 0) < opacity;
}

// Every lane tests the same ray, which takes no longer than one would.
INLINE Ray in_all_lanes(const BvhRay* ray) {
  return (Ray){vec3(ray->origin.x, ray->origin.y, ray->origin.z),
               vec3(ray->direction.x, ray->direction.y, ray->direction.z), NO_INDEX, NO_INDEX};
}

INLINE float bvh_shape_distance(const BvhFilter* filter, const BvhRay* ray, uint primitive, bool leaves_it) {
  if (HAS_STICKS & (!HAS_GENERAL_SHAPES | IS_KIND(STICK, primitive))) {
    const Stick stick = broadcast_stick(filter->scene->sticks + INDEX_OF(STICK, primitive));
    return float_at(stick_distance(&stick, in_all_lanes(ray), (Uint)leaves_it != 0u), 0);
  }
  const Shape shape = broadcast_shape(filter->scene->shapes + INDEX_OF(GENERAL, primitive));
  return float_at(shape_distance(&shape, in_all_lanes(ray), (Uint)leaves_it != 0u), 0);
}

INLINE float bvh_distance_past_holes(const BvhFilter* filter, const BvhRay* ray, uint primitive, float t) {
  return float_at(distance_past_holes(filter->scene, in_all_lanes(ray), primitive, t, filter->random, LANE_INDEX == 0u),
                  0);
}
