// A triangle's corners, normals and tangents in world space, over lanes.
#include "math/gather.cl"
#include "shapes/ray.cl"
#include "shapes/scene.cl"

// Zero for the code 0.
INLINE Vec3 unpack_direction(Uint code) {
  const Float x = to_float(code & 0xffffu) * (1.0f / 32767) - 32768.0f / 32767;
  const Float y = to_float(code >> 16) * (1.0f / 32767) - 32768.0f / 32767;
  const Float z = 1.0f - absolute(x) - absolute(y), fold = maximum(-z, 0.0f);
  return choose(code != 0u, unit(vec3(x - with_sign_of(fold, x), y - with_sign_of(fold, y), z)), splat(0.0f));
}

typedef struct {
  Uint material, flags, light_offset;
  Uint vertices[3], attributes[3];
  Mask instanced;
  Basis rows;  // of the linear map to the world
  Vec3 translation;
} TriangleRef;

OUT_OF_LINE TriangleRef triangle_ref(const Scene* scene, Uint primitive, Uint instance, Mask lanes) {
  const Row triangle = GATHER_ROW(scene->triangles, index_where(lanes, primitive), vertices);
  TriangleRef ref = {.vertices = {as_Uint(triangle.xyz.x), as_Uint(triangle.xyz.y), as_Uint(triangle.xyz.z)},
                     .instanced = lanes & (instance != NO_INDEX)};
  const Uint index = ref.instanced ? instance : as_Uint(triangle.w);
  const Row part = GATHER_ROW(scene->parts, index, material);
  ref.material = as_Uint(part.xyz.x), ref.flags = as_Uint(part.xyz.y), ref.light_offset = as_Uint(part.w);
  const Mask has_attributes = has_flag(ref.flags, PART_HAS_ATTRIBUTES);
#pragma unroll
  for (int i = 0; i < 3; i++) ref.attributes[i] = index_where(has_attributes, ref.vertices[i] + as_Uint(part.xyz.z));
  if (any_lane(ref.instanced)) {
    const Row x = GATHER_ROW(scene->parts, index, to_world[0]), y = GATHER_ROW(scene->parts, index, to_world[1]);
    const Row z = GATHER_ROW(scene->parts, index, to_world[2]);
    ref.rows = (Basis){x.xyz, y.xyz, z.xyz};
    ref.translation = vec3(x.w, y.w, z.w);
  }
  return ref;
}

INLINE Vec3 vector_to_world(const TriangleRef* ref, Vec3 v) {
  return choose(ref->instanced, to_local(ref->rows, v), v);
}

INLINE Float handedness(const TriangleRef* ref) {
  return has_flag(ref->flags, PART_IS_MIRRORED) ? (Float)(-1.0f) : (Float)1.0f;
}

INLINE Vec3 normal_to_world(const TriangleRef* ref, Vec3 normal) {
  const Basis m = ref->rows, cofactors = {cross3(m.y, m.z), cross3(m.z, m.x), cross3(m.x, m.y)};
  return choose(ref->instanced, unit_or(scale(to_local(cofactors, normal), handedness(ref)), splat(0.0f)), normal);
}

typedef struct {
  Vec3 corner, edge_u, edge_v;
  Vec3 normals[3];  // zero where the mesh has none
  Vec3 magnitude;   // along each axis, of the largest number that went into a position
} WorldTriangle;

OUT_OF_LINE WorldTriangle world_triangle(const Scene* scene, const TriangleRef* ref) {
  const Row a = GATHER_ROW(scene->vertices, ref->vertices[0], position);
  const Row b = GATHER_ROW(scene->vertices, ref->vertices[1], position);
  const Row c = GATHER_ROW(scene->vertices, ref->vertices[2], position);
  WorldTriangle t = {.corner = a.xyz, .edge_u = sub(b.xyz, a.xyz), .edge_v = sub(c.xyz, a.xyz)};
  t.normals[0] = unpack_direction(as_Uint(a.w));
  t.normals[1] = unpack_direction(as_Uint(b.w));
  t.normals[2] = unpack_direction(as_Uint(c.w));
  t.magnitude = add(magnitudes(a.xyz), add(magnitudes(t.edge_u), magnitudes(t.edge_v)));
  if (!any_lane(ref->instanced)) return t;

  t.corner = choose(ref->instanced, add(to_local(ref->rows, t.corner), ref->translation), t.corner);
  t.edge_u = vector_to_world(ref, t.edge_u);
  t.edge_v = vector_to_world(ref, t.edge_v);
#pragma unroll
  for (int i = 0; i < 3; i++) t.normals[i] = normal_to_world(ref, t.normals[i]);
  const Basis sizes = {magnitudes(ref->rows.x), magnitudes(ref->rows.y), magnitudes(ref->rows.z)};
  t.magnitude = choose(ref->instanced, add(to_local(sizes, t.magnitude), magnitudes(ref->translation)), t.magnitude);
  return t;
}

INLINE Vec3 interpolate(Vec3 a, Vec3 b, Vec3 c, Float u, Float v) {
  return add_scaled(add_scaled(scale(a, 1.0f - u - v), b, u), c, v);
}

// From a point of the flat triangle up to the curved surface that its normals suggest (Hanika 2021). `side` is 1 or
// -1, and turns the normals to the side that is seen.
INLINE Vec3 lift_to_curve(const WorldTriangle* t, Vec3 from_corner, Float u, Float v, Float side) {
  const Vec3 offsets[3] = {from_corner, sub(from_corner, t->edge_u), sub(from_corner, t->edge_v)};
  Vec3 lifts[3];
#pragma unroll
  for (int i = 0; i < 3; i++)
    lifts[i] = scale(t->normals[i], side * maximum(-side * dot3(offsets[i], t->normals[i]), 0.0f));
  return interpolate(lifts[0], lifts[1], lifts[2], u, v);
}
