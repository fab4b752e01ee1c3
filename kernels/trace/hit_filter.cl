// What a walk through a structure asks of the scene.
#include "math/sampler.cl"
#include "shapes/general.cl"
#include "shapes/mesh_point.cl"
#include "trace/bvh_ray.cl"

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
  // The draw depends on the triangle and not on the order of the visits, so that every tree gives the same picture.
  uint bits = filter->random + (primitive + EXACT_COUNT(scene)) * 0x9e3779b9u + instance * 0x2c9277b5u;
  MIX_BITS(bits);
  return (float)(bits >> 8) * 0x1p-24f < opacity_at(scene, mesh_point(scene, primitive, instance, u, v));
}

// Every lane tests the same ray, which takes no longer than one would.
INLINE float bvh_shape_distance(const BvhFilter* filter, const BvhRay* ray, uint primitive, bool leaves_it) {
  const Shape shape = broadcast_shape(filter->scene->shapes + INDEX_OF(GENERAL, primitive));
  const Ray in_lanes = {vec3(ray->origin.x, ray->origin.y, ray->origin.z),
                        vec3(ray->direction.x, ray->direction.y, ray->direction.z), NO_INDEX, NO_INDEX};
  return float_at(shape_distance(&shape, in_lanes, (Uint)leaves_it != 0u), 0);
}
