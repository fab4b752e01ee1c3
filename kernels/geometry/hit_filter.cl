// Lets rays pass through what is cut out by alpha, and the camera see through the back of a one-sided surface.
#include "geometry/mesh_point.cl"
#include "math/sampler.cl"

typedef struct {
  const Scene* scene;
  uint random;
  bool from_camera;
} BvhFilter;

INLINE bool bvh_accepts(const BvhFilter* filter, uint instance, uint primitive, float u, float v, bool front_face) {
  const Scene* scene = filter->scene;
  if (filter->from_camera && !front_face &&
      scene->materials[part_of(scene, primitive, instance)->material].flags & MATERIAL_ONE_SIDED)
    return false;
  if (primitive < scene->frame->first_cutout) return true;
  // The draw depends on the triangle and not on the order of the visits, so that every tree gives the same picture.
  uint bits = filter->random + primitive * 0x9e3779b9u + instance * 0x2c9277b5u;
  MIX_BITS(bits);
  return (float)(bits >> 8) * 0x1p-24f < opacity_at(scene, mesh_point(scene, primitive, instance, u, v));
}
