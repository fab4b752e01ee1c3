// Triangles as a kind of primitive. Rays find them in the structures, by trace/triangle.cl.
#include "shapes/mesh_point.cl"
#include "shapes/surface_point.cl"
#include "shapes/triangle_corners.cl"

INLINE Uint triangle_material(const Scene* scene, Hit hit, Mask lanes) {
  const Uint own_part = GATHER_UINT(scene->triangles, index_where(lanes, hit.primitive), part);
  return GATHER_UINT(scene->parts, (lanes & (hit.instance != NO_INDEX)) ? hit.instance : own_part, material);
}

INLINE Uint triangle_light(const Scene* scene, Hit hit, Mask lanes) {
  Uint light = NO_INDEX;
  FOR_EACH_LANE(lane, lanes) {
    const uint primitive = uint_at(hit.primitive, lane);
    const __global PartRecord* part = part_of(scene, primitive, uint_at(hit.instance, lane));
    if (part->flags & PART_HAS_LIGHTS) set_uint(&light, lane, scene->triangle_lights[primitive + part->light_offset]);
  }
  return light;
}

INLINE void place_on_triangle(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Hit hit = surface->hit;
  const TriangleRef ref = triangle_ref(scene, hit.primitive, hit.instance, lanes);
  const WorldTriangle t = world_triangle(scene, &ref);
  const Vec3 from_corner = add_scaled(scale(t.edge_u, hit.u), t.edge_v, hit.v);
  // One edge is made of unit length first, or the square of a tiny triangle's area would underflow.
  const Vec3 normal = unit_or(scale(cross3(unit(t.edge_u), t.edge_v), handedness(&ref)), negate(direction));
  // A ray finds a face that lies on this one only as exactly as its size allows, even where the plane is exact. But
  // rays must not start visibly above a vast floor.
  const Float size = minimum(0.25f * (sum_of_magnitudes(t.edge_u) + sum_of_magnitudes(t.edge_v)), 16.0f);
  set_point(surface, add(t.corner, from_corner), normal, 2.0f * dot3(t.magnitude, magnitudes(normal)) + size,
            ref.material, lanes);
  surface->has_attributes = lanes & has_flag(ref.flags, PART_HAS_ATTRIBUTES);

  // Some files have normals that point against their winding.
  const Vec3 smooth = unit_or(interpolate(t.normals[0], t.normals[1], t.normals[2], hit.u, hit.v), normal);
  const Float side = with_sign_of(1.0f, -dot3(normal, direction) * dot3(normal, smooth));
  surface->smooth_normal = scale(smooth, side);
  surface->lift = choose(lanes, lift_to_curve(&t, from_corner, hit.u, hit.v, side), surface->lift);
}

// The frame in which a normal map is given, on the outer side. Without tangents in the mesh, x follows the map's u,
// and y runs against its v, since v counts down from the top.
INLINE Basis triangle_tangent_frame(const Scene* scene, const Surface* surface, Uint flags, Mask lanes) {
  const TriangleRef ref = triangle_ref(scene, surface->hit.primitive, surface->hit.instance, lanes);
  const WorldTriangle triangle = world_triangle(scene, &ref);
  const Mask second_set = has_flag(flags, MATERIAL_NORMALS_ON_SECOND_UV);
  Vec2 uv[3];
  Vec3 tangents[3];
  Float sign = 0.0f;
#pragma unroll
  for (int i = 0; i < 3; i++) {
    const Row uvs = GATHER_ROW(scene->vertex_attributes, ref.attributes[i], uvs);
    const Row rest = GATHER_ROW(scene->vertex_attributes, ref.attributes[i], red_green);
    uv[i] = (Vec2){second_set ? uvs.xyz.z : uvs.xyz.x, second_set ? uvs.w : uvs.xyz.y};
    tangents[i] = unpack_direction(as_Uint(rest.xyz.z));
    sign += rest.w;
  }
  const Vec2 a = {uv[1].x - uv[0].x, uv[1].y - uv[0].y}, b = {uv[2].x - uv[0].x, uv[2].y - uv[0].y};
  const Float winding = with_sign_of(1.0f, a.x * b.y - a.y * b.x);
  const Vec3 along_u = add_scaled(scale(triangle.edge_u, b.y * winding), triangle.edge_v, -a.y * winding);
  const Vec3 against_v = add_scaled(scale(triangle.edge_u, b.x * winding), triangle.edge_v, -a.x * winding);

  const Mask given = sign != 0.0f;
  const Vec3 normal = choose(surface->outside, surface->smooth_normal, negate(surface->smooth_normal));
  Vec3 tangent =
      vector_to_world(&ref, interpolate(tangents[0], tangents[1], tangents[2], surface->hit.u, surface->hit.v));
  tangent = choose(given, tangent, along_u);
  tangent = unit_or(add_scaled(tangent, normal, -dot3(tangent, normal)), splat(0.0f));
  const Vec3 bitangent = cross3(normal, tangent);
  sign = given ? sign * handedness(&ref) : dot3(bitangent, against_v);
  if (HAS_BUMP)
    sign = has_flag(flags, MATERIAL_LOSSY_MAP) ? (Float)1.0f : sign;  // Mitsuba and pbrt ignore mirrored UVs
  return (Basis){tangent, scale(bitangent, with_sign_of(1.0f, sign)), normal};
}
