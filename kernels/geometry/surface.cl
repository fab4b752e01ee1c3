// From a hit to the point that is shaded, and from there to the next ray.
#include "geometry/ray.cl"
#include "geometry/scene.cl"
#include "math/gather.cl"

typedef struct {
  Vec3 position;
  Float error;   // bounds the position's distance from the true surface
  Vec3 normal;   // on the side that the ray came from
  Mask outside;  // whether that is the outer side
  Uint primitive;
  Uint material;
} Surface;

INLINE void place_on_sphere(const Scene* scene, Surface* surface, Mask lanes) {
  const Uint index = index_where(lanes, surface->primitive);
  const Row sphere = GATHER_ROW(scene->spheres, index, center);
  surface->normal = unit(sub(surface->position, sphere.xyz));
  surface->material = GATHER_UINT(scene->spheres, index, material);
  // Projecting removes the error of a long ray, but the centre of a huge sphere is too coarse to project from.
  const Mask small = lanes & (index >= HUGE_SPHERE_COUNT(scene));
  surface->position = choose(small, add_scaled(sphere.xyz, surface->normal, sphere.w), surface->position);
  surface->error = small ? sphere.w : surface->error;
}

INLINE void place_on_quad(const Scene* scene, Surface* surface, Mask lanes) {
  const Uint index = index_where(lanes, surface->primitive - SPHERE_COUNT(scene));
  const Row plane = GATHER_ROW(scene->quads, index, normal);
  const Vec3 projected = add_scaled(surface->position, plane.xyz, plane.w - dot3(plane.xyz, surface->position));
  surface->position = choose(lanes, projected, surface->position);
  surface->error = lanes ? (Float)0.0f : surface->error;
  surface->normal = choose(lanes, plane.xyz, surface->normal);
  surface->material = lanes ? GATHER_UINT(scene->quads, index, material) : surface->material;
}

INLINE Surface surface_at(const Scene* scene, Ray ray, Hit hit, Mask lanes) {
  // Until the last step, `error` is the largest length that went into the position, besides its own.
  Surface surface = {.position = add_scaled(ray.origin, ray.direction, hit.distance),
                     .error = hit.distance,
                     .primitive = hit.primitive};
  const Mask on_quad = HAS_QUADS ? lanes & (hit.primitive >= SPHERE_COUNT(scene)) : NO_LANES;
  const Mask on_sphere = lanes & !on_quad;
  if (!HAS_QUADS || any_lane(on_sphere)) place_on_sphere(scene, &surface, on_sphere);
  if (HAS_QUADS && any_lane(on_quad)) place_on_quad(scene, &surface, on_quad);

  surface.error = 2.0f * ULP * (surface.error + sum_of_magnitudes(surface.position));
  surface.outside = dot3(surface.normal, ray.direction) < 0.0f;
  surface.normal = choose(surface.outside, surface.normal, negate(surface.normal));
  return surface;
}

// The index of the light that a primitive is sampled as, or NO_INDEX.
INLINE Uint light_of(const Scene* scene, Uint primitive, Mask lanes) {
  const uint sphere_count = SPHERE_COUNT(scene);
  const Mask on_sphere = lanes & (primitive < sphere_count), on_quad = lanes & !on_sphere;
  Uint light = NO_INDEX;
  if (HAS_SPHERE_LIGHTS)
    light = on_sphere ? GATHER_UINT(scene->spheres, index_where(on_sphere, primitive), light) : light;
  if (HAS_QUAD_LIGHTS)
    light = on_quad ? GATHER_UINT(scene->quads, index_where(on_quad, primitive - sphere_count), light) : light;
  return light;
}

// A ray knows the primitive that it leaves. Starting just clear of it is for others that coincide with it.
INLINE Ray leave(const Surface* surface, Vec3 direction, Mask through) {
  const Vec3 origin = add_scaled(surface->position, surface->normal, through ? -surface->error : surface->error);
  return (Ray){origin, direction, surface->primitive};
}
