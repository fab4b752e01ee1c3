// The background as a lat-long map.
#include "lights/light_sample.cl"
#include "math/distributions/lat_long.cl"
#include "shapes/scene.cl"

INLINE Basis environment_basis(const Scene* scene) {
  __constant EnvironmentRecord* map = &scene->frame->environment;
  return (Basis){broadcast(map->x_axis), broadcast(map->y_axis), broadcast(map->z_axis)};
}

INLINE LatLong environment_distribution(const Scene* scene) {
  return (LatLong){scene->environment_cdf, scene->frame->environment.columns, scene->frame->environment.rows};
}

// Bilinear, wrapping sideways and clamped at the poles.
INLINE Vec3 environment_radiance(const Scene* scene, Vec2 position) {
  __constant EnvironmentRecord* map = &scene->frame->environment;
  const Float x = saturate(position.x) * (float)map->width + 0.5f, y = saturate(position.y) * (float)map->height + 0.5f;
  const Uint column = truncate(x), row = truncate(y);
  const Uint left = min_uint(column - 1u, map->width - 1), right = column < map->width ? column : (Uint)0;
  const Uint above = (row - count_if(row > 0u)) * map->width, below = min_uint(row, map->height - 1) * map->width;
  const Float across = x - to_float(column);
  const __global float4* texels = scene->environment_texels;
  const Vec3 upper = lerp3(gather_row(texels, above + left).xyz, gather_row(texels, above + right).xyz, across);
  const Vec3 lower = lerp3(gather_row(texels, below + left).xyz, gather_row(texels, below + right).xyz, across);
  return mul(lerp3(upper, lower, y - to_float(row)), broadcast(map->color));
}

INLINE Vec2 environment_position(const Scene* scene, Vec3 direction) {
  return lat_long_position(to_local(environment_basis(scene), direction));
}

INLINE Float environment_pdf(const Scene* scene, Vec2 position) {
  return lat_long_pdf(environment_distribution(scene), position) * scene->frame->environment.probability;
}

// For a target in the map's own space.
INLINE LightSample environment_toward(const Scene* scene, Target target) {
  const Vec3 radiance = environment_radiance(scene, lat_long_position(target.direction));
  target.direction = to_world(environment_basis(scene), target.direction);
  return (LightSample){target, radiance, NO_LANES, NO_INDEX, MAP_LIGHT};
}

INLINE LightSample sample_environment(const Scene* scene, Vec2 u) {
  LightSample sample = environment_toward(scene, sample_lat_long(environment_distribution(scene), u));
  sample.target.pdf *= scene->frame->environment.probability;
  return sample;
}
