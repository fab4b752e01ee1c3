// Spheres. The distance of a miss is negative or NaN. For a ray that leaves the sphere, the root at its origin is
// dropped exactly, so there is no epsilon.
#include "shapes/surface_point.cl"

typedef struct {
  Float middle;  // the distance to the ray's point nearest the centre
  Float half_chord_squared;
} Chord;

// Measured from that nearest point, which stays accurate for small spheres far away.
INLINE Chord sphere_chord(Ray ray, Vec3 center, Float radius) {
  const Vec3 to_center = sub(center, ray.origin);
  const Float middle = dot3(to_center, ray.direction);
  const Vec3 miss = add_scaled(to_center, ray.direction, -middle);
  return (Chord){middle, dot_plus(miss, negate(miss), radius * radius)};
}

INLINE Float chord_distance(Chord chord, Mask leaves) {
  const Float onward = with_sign_of(root(chord.half_chord_squared), chord.middle), far_root = chord.middle + onward;
  return leaves ? far_root : nearer(chord.middle - onward, far_root);
}

// Along the ray the sphere is t^2 - 2 b t + c = 0. Both roots are taken in the form that does not cancel.
INLINE Float huge_sphere_distance(Ray ray, Vec3 center, Float power, Mask leaves) {
  const Float b = dot_plus(center, ray.direction, -dot3(ray.origin, ray.direction));
  const Float c = dot_plus(center, scale(ray.origin, -2.0f), power) + length_squared(ray.origin);
  const Float far_root = b + with_sign_of(root(b * b - c), b);
  return leaves ? far_root : nearer(divide(c, far_root), far_root);
}

INLINE Uint sphere_index(Uint primitive, Mask lanes) { return index_where(lanes, INDEX_OF(SPHERE, primitive)); }

INLINE Uint sphere_material(const Scene* scene, Hit hit, Mask lanes) {
  return GATHER_UINT(scene->spheres, sphere_index(hit.primitive, lanes), material);
}

INLINE Uint sphere_light(const Scene* scene, Hit hit, Mask lanes) {
  return HAS_SPHERE_LIGHTS ? GATHER_UINT(scene->spheres, sphere_index(hit.primitive, lanes), light) : (Uint)NO_INDEX;
}

// Spheres are placed first, so this may overwrite the other lanes.
INLINE void place_on_sphere(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Uint index = sphere_index(surface->hit.primitive, lanes);
  const Row sphere = GATHER_ROW(scene->spheres, index, center);
  surface->normal = unit(sub(surface->position, sphere.xyz));
  surface->material = sphere_material(scene, surface->hit, lanes);
  // Projecting removes the error of a long ray, but the centre of a huge sphere is too coarse to project from.
  const Mask small = lanes & (index >= HUGE_SPHERE_COUNT(scene));
  surface->position = choose(small, add_scaled(sphere.xyz, surface->normal, sphere.w), surface->position);
  surface->error = small ? sphere.w : surface->error;
}

// Longitude and latitude, with the poles up and down.
INLINE Mapping globe_mapping(const Scene* scene, Vec3 offset) {
  const Vec3 up = scene_up(scene);
  const Float v = 2.0f * turns_of(dot3(offset, up), root(length_squared(cross3(up, offset))));
  return wrapped_mapping(offset, up, vec3(1.0f, 0.0f, 0.0f), v);
}

INLINE Mapping sphere_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  return globe_mapping(scene, sub(position, GATHER_ROW(scene->spheres, sphere_index(primitive, lanes), center).xyz));
}
