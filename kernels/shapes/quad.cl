// Parallelograms.
#include "shapes/surface_point.cl"

// Negative or NaN for a miss.
INLINE Float quad_distance(Ray ray, QuadRecord quad, Mask leaves) {
  const Vec3 normal = broadcast(quad.normal);
  const Float distance = divide(dot_plus(normal, ray.origin, -quad.height), -dot3(normal, ray.direction));
  const Vec3 point = add_scaled(ray.origin, ray.direction, distance);
  const Float u = dot_plus(broadcast(quad.u_axis), point, quad.u_offset);
  const Float v = dot_plus(broadcast(quad.v_axis), point, quad.v_offset);
  // Overlapping by a few ulps closes the seams between quads.
  const Mask inside = maximum(absolute(u), absolute(v)) <= 1.0f + 8.0f * ULP;
  return (inside & !leaves) ? distance : (Float)(-1.0f);
}

INLINE Uint quad_index(Uint primitive, Mask lanes) { return index_where(lanes, INDEX_OF(QUAD, primitive)); }

INLINE Uint quad_material(const Scene* scene, Hit hit, Mask lanes) {
  return GATHER_UINT(scene->quads, quad_index(hit.primitive, lanes), material);
}

INLINE Uint quad_light(const Scene* scene, Hit hit, Mask lanes) {
  return HAS_QUAD_LIGHTS ? GATHER_UINT(scene->quads, quad_index(hit.primitive, lanes), light) : (Uint)NO_INDEX;
}

INLINE void place_on_quad(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Row plane = GATHER_ROW(scene->quads, quad_index(surface->hit.primitive, lanes), normal);
  const Vec3 projected = add_scaled(surface->position, plane.xyz, plane.w - dot3(plane.xyz, surface->position));
  set_point(surface, projected, plane.xyz, 0.0f, quad_material(scene, surface->hit, lanes), lanes);
}

// The texture's bottom left is at the quad's corner.
INLINE Mapping quad_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  const Uint index = quad_index(primitive, lanes);
  const Row u = GATHER_ROW(scene->quads, index, u_axis), v = GATHER_ROW(scene->quads, index, v_axis);
  return (Mapping){{0.5f + 0.5f * dot_plus(u.xyz, position, u.w), 0.5f - 0.5f * dot_plus(v.xyz, position, v.w)},
                   unit(cross3(v.xyz, GATHER_ROW(scene->quads, index, normal).xyz))};
}
