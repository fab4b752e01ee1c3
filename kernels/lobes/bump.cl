// How a bump map's height changes along the surface.
#include "lobes/parameters.cl"

INLINE Vec3 gradient_on_triangle(const Scene* scene, const Surface* surface, Uint flags, Vec2 slopes, Mask lanes) {
  const TriangleRef ref = triangle_ref(scene, surface->hit.primitive, surface->hit.instance, lanes);
  const WorldTriangle t = world_triangle(scene, &ref);
  const Mask second_set = has_flag(flags, MATERIAL_NORMALS_ON_SECOND_UV);
  Vec2 uv[3];
#pragma unroll
  for (int i = 0; i < 3; i++) {
    const Row uvs = GATHER_ROW(scene->vertex_attributes, ref.attributes[i], uvs);
    uv[i] = (Vec2){second_set ? uvs.xyz.z : uvs.xyz.x, second_set ? uvs.w : uvs.xyz.y};
  }
  const Float rise_u = slopes.x * (uv[1].x - uv[0].x) + slopes.y * (uv[1].y - uv[0].y);
  const Float rise_v = slopes.x * (uv[2].x - uv[0].x) + slopes.y * (uv[2].y - uv[0].y);
  const Vec3 sideways = cross3(add_scaled(scale(t.edge_v, rise_u), t.edge_u, -rise_v), surface->normal);
  return scale(sideways, divide(1.0f, dot3(cross3(t.edge_u, t.edge_v), surface->normal)));
}

// Other shapes give only their UVs, so this takes a step along the surface, which may cross a seam. The step is sized
// by trial, to be short for the shape and yet long for a float.
INLINE Float slope_toward(const Scene* scene, const Surface* surface, Vec2 uv, Vec2 slopes, Vec3 direction,
                          Mask lanes) {
  Float step = 1e-3f, slope;
#pragma nounroll
  for (int trial = 0; trial < 3; trial++) {
    const Vec2 next =
        mapping_at(scene, surface->hit.primitive, add_scaled(surface->position, direction, step), lanes).uv;
    const Float u = next.x - uv.x - rint(next.x - uv.x), v = next.y - uv.y - rint(next.y - uv.y);
    slope = divide(slopes.x * u + slopes.y * v, step);
    step = maximum(step * divide(2e-4f, absolute(u) + absolute(v) + 1e-6f), 64.0f * surface->error);
  }
  return slope;
}

INLINE Vec3 height_gradient(const Scene* scene, const Surface* surface, const MaterialPoint* point, Uint flags,
                            Mask lanes) {
  const Vec3 per_uv = scale(texture_at(point, SLOT_bump).xyz, bump_scale_at(scene, point));
  const Vec2 slopes = {per_uv.x, per_uv.y};
  const Mask on_triangle = lanes & surface->has_attributes, on_shape = lanes & !on_triangle;
  Vec3 gradient = splat(0.0f);
  if (HAS_MESHES && any_lane(on_triangle)) gradient = gradient_on_triangle(scene, surface, flags, slopes, on_triangle);
  if (!HAS_SHAPE_TEXTURES || !any_lane(on_shape)) return gradient;
  const Vec3 x = point->mapping.tangent, y = cross3(surface->normal, x);
  const Float along_x = slope_toward(scene, surface, point->mapping.uv, slopes, x, on_shape);
  const Float along_y = slope_toward(scene, surface, point->mapping.uv, slopes, y, on_shape);
  return choose(on_shape, add_scaled(scale(x, along_x), y, along_y), gradient);
}

// Heights are measured outward.
INLINE Vec3 bumped_normal(const Scene* scene, const Surface* surface, const MaterialPoint* point, Uint flags,
                          Vec3 normal) {
  const Mask lanes = has_texture(point, SLOT_bump);
  if (!any_lane(lanes)) return normal;
  Vec3 gradient = height_gradient(scene, surface, point, flags, lanes);
  gradient = add_scaled(gradient, normal, -dot3(gradient, normal));
  const Vec3 bumped = unit(add_scaled(normal, gradient, surface->outside ? (Float)(-1.0f) : (Float)1.0f));
  return choose(lanes & (dot3(bumped, surface->normal) > 0.0f), bumped, normal);
}
