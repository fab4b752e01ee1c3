// Particles: spheres that come in sets, with a material for each set and a colour for each particle.
#include "shapes/sphere.cl"

INLINE Row particle_ball(const Scene* scene, Uint primitive, Mask lanes) {
  return gather_row(scene->balls, index_where(lanes, INDEX_OF(PARTICLE, primitive) + SPHERE_BALLS(scene)));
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

INLINE Uint particle_material(const Scene* scene, Hit hit, Mask lanes) {
  return GATHER_UINT(scene->particle_sets, particle_set(scene, hit.primitive), material);
}

INLINE Uint particle_color(const Scene* scene, Uint primitive, Mask lanes) {
  return gather_uint(scene->particle_colors, index_where(lanes, INDEX_OF(PARTICLE, primitive)));
}

INLINE Uint particle_light(const Scene* scene, Hit hit, Mask lanes) {
  if (!HAS_SPHERE_LIGHTS) return NO_INDEX;
  const Uint set = particle_set(scene, hit.primitive), first = GATHER_UINT(scene->particle_sets, set, first_light);
  lanes &= first != NO_INDEX;
  const Uint entry =
      index_where(lanes, first + hit.primitive - GATHER_UINT(scene->particle_sets, set, first_primitive));
  return lanes ? gather_uint(scene->particle_lights, entry) : (Uint)NO_INDEX;
}

INLINE void place_on_particle(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Row ball = particle_ball(scene, surface->hit.primitive, lanes);
  const Vec3 normal = unit(sub(surface->position, ball.xyz));
  set_point(surface, add_scaled(ball.xyz, normal, ball.w), normal, ball.w,
            particle_material(scene, surface->hit, lanes), lanes);
  surface->tint = lanes ? particle_color(scene, surface->hit.primitive, lanes) : surface->tint;
}

INLINE Mapping particle_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  return globe_mapping(scene, sub(position, particle_ball(scene, primitive, lanes).xyz));
}
