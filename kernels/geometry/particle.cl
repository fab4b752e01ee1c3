// What shading needs of a particle. Every lane's index must be valid, so lanes outside the mask read the first.
#include "geometry/scene.cl"
#include "math/gather.cl"

INLINE Mask is_particle(const Scene* scene, Uint primitive) {
  return HAS_PARTICLES ? primitive - SPHERE_COUNT(scene) < PARTICLE_COUNT(scene) : NO_LANES;
}

INLINE Row particle_ball(const Scene* scene, Uint primitive, Mask lanes) {
  return gather_row(scene->balls, index_where(lanes, primitive - HUGE_SPHERE_COUNT(scene)));
}

// The last set that starts at or before the primitive.
INLINE Uint particle_set(const Scene* scene, Uint primitive) {
  Uint set = 0;
  for (uint left = scene->frame->particle_set_count; left > 1; left -= left / 2) {
    const Uint middle = set + left / 2;
    set = GATHER_UINT(scene->particle_sets, middle, first_primitive) <= primitive ? middle : set;
  }
  return set;
}

INLINE Uint particle_material(const Scene* scene, Uint primitive) {
  return GATHER_UINT(scene->particle_sets, particle_set(scene, primitive), material);
}

INLINE Uint particle_color(const Scene* scene, Uint primitive, Mask lanes) {
  return gather_uint(scene->particle_colors, index_where(lanes, primitive - SPHERE_COUNT(scene)));
}

// NO_INDEX unless it is sampled as a light.
INLINE Uint particle_light(const Scene* scene, Uint primitive, Mask lanes) {
  const Uint set = particle_set(scene, primitive), first = GATHER_UINT(scene->particle_sets, set, first_light);
  lanes &= first != NO_INDEX;
  const Uint entry = index_where(lanes, first + primitive - GATHER_UINT(scene->particle_sets, set, first_primitive));
  return lanes ? gather_uint(scene->particle_lights, entry) : (Uint)NO_INDEX;
}
