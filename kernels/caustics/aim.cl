// The two ways between a point of the unit square and the rays of a photon source.
#include "lights/glow_tree.cl"
#include "shapes/scene.cl"

// The geometry of a PhotonSourceRecord in each lane.
typedef struct {
  Uint index;
  Basis basis;
  Vec3 center;
  Float extent, density;
  Uint aim, root, first_light;
} Source;

INLINE Source source_from(const Scene* scene, Uint index) {
  const __global PhotonSourceRecord* records = scene->photon_sources;
  const Row axis = GATHER_ROW(records, index, axis), right = GATHER_ROW(records, index, right);
  const Row up = GATHER_ROW(records, index, up), center = GATHER_ROW(records, index, center);
  return (Source){index,
                  {right.xyz, up.xyz, axis.xyz},
                  center.xyz,
                  axis.w,
                  right.w,
                  as_Uint(up.w),
                  as_Uint(center.w),
                  GATHER_UINT(records, index, first_light)};
}

INLINE Mask is_distant(const Source* source) { return source->first_light >= (uint)MAP_LIGHT; }

// Lambert's map, for a point within the unit disc.
INLINE Vec3 aimed_direction(const Source* source, Vec2 point) {
  const Float drop = source->extent * (square(point.x) + square(point.y));
  const Float spread = safe_root(source->extent * (2.0f - drop));
  return unit(to_world(source->basis, vec3(point.x * spread, point.y * spread, 1.0f - drop)));
}

INLINE Vec3 aimed_position(const Source* source, Vec2 point) {
  return add_scaled(source->center, to_world(source->basis, vec3(point.x, point.y, 0.0f)), source->extent);
}

// The density of the source's photons at the ray that reaches `position` along `direction`.
INLINE Float aimed_density(const Scene* scene, const Source* source, Vec3 position, Vec3 direction, Mask lanes) {
  const Vec3 heading = to_local(source->basis, direction),
             offset = to_local(source->basis, sub(position, source->center));
  const Float drop = 0.5f * length_squared(sub(direction, source->basis.z));
  const Vec3 in_cone = scale(heading, inverse_root(source->extent * (2.0f - drop)));
  const Vec3 in_window = scale(add_scaled(offset, heading, -divide(offset.z, heading.z)), divide(1.0f, source->extent));
  const Vec3 point = choose(is_distant(source), in_window, in_cone);
  lanes &= (absolute(point.x) < 1.0f) & (absolute(point.y) < 1.0f) & (is_distant(source) | (drop < source->extent));
  Vec2 u = {0.5f + 0.5f * point.x, 0.5f + 0.5f * point.y};
  return lanes ? source->density * descend_glow_tree(scene->photon_aims, source->aim, &u, false, lanes) : (Float)0.0f;
}
