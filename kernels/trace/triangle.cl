// The watertight test of Woop et al. 2013. Vertices are sheared so that the ray becomes an axis, and the triangle is
// hit if it then covers the origin. A vertex lands on the same point for every triangle that has it, so no gap opens.
#include "math/x86.cl"
#include "trace/bvh_ray.cl"

// Here x, y and z are the scene's axes in cyclic order, with z the one that the ray follows most.
typedef struct {
  uint x_axis, y_axis, z_axis;
  float origin_x, origin_y, origin_z;
  float shear_x, shear_y, t_per_z;
} TriangleRay;

// One coordinate of each of the three vertices.
typedef struct {
  BvhFloats a, b, c;
} TriangleAxis;

// The weights are barycentric coordinates times a common factor, whose sign tells the side.
typedef struct {
  BvhMask covers;
  BvhFloats weight_a, weight_b, weight_c;
} TriangleCover;

typedef struct {
  BvhFloats t, u, v;
  BvhMask is_front;
} TriangleHit;

INLINE float3 triangle_rotate(float3 v, uint z_axis) {
#ifdef X86_AVX2
  // Otherwise the processor branches on the axis, and guesses wrong.
  return as_float8(X86_SHUFFLE_8((float8)(v.yzxy, v.zzzz), z_axis + (uint8)(0, 1, 2, 0, 0, 0, 0, 0))).s012;
#else
  return z_axis == 0 ? v.yzx : z_axis == 1 ? v.zxy : v;
#endif
}

INLINE TriangleRay triangle_ray(float3 origin, float3 direction) {
  const float3 size = fabs(direction);
  const uint z_axis = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x;
  const float3 o = triangle_rotate(origin, z_axis), d = triangle_rotate(direction, z_axis);
  const float t_per_z = 1 / d.z;
  const TriangleRay ray = {z_axis == 2 ? 0 : z_axis + 1,
                           z_axis == 0 ? 2 : z_axis - 1,
                           z_axis,
                           o.x,
                           o.y,
                           o.z,
                           d.x * t_per_z,
                           d.y * t_per_z,
                           t_per_z};
  return ray;
}

INLINE TriangleAxis triangle_shear(TriangleAxis along, float origin, float shear, TriangleAxis z, float origin_z) {
  const TriangleAxis sheared = {(along.a - origin) - shear * (z.a - origin_z),
                                (along.b - origin) - shear * (z.b - origin_z),
                                (along.c - origin) - shear * (z.c - origin_z)};
  return sheared;
}

INLINE TriangleCover triangle_cover(const TriangleRay* ray, TriangleAxis x, TriangleAxis y, TriangleAxis z) {
  x = triangle_shear(x, ray->origin_x, ray->shear_x, z, ray->origin_z);
  y = triangle_shear(y, ray->origin_y, ray->shear_y, z, ray->origin_z);
  // The two products of an edge are compared, not subtracted: a compiler may fuse a subtraction with one of them, and
  // then the triangles on either side of the edge could both disown it.
  const BvhFloats bc = x.b * y.c, cb = x.c * y.b, ca = x.c * y.a, ac = x.a * y.c, ab = x.a * y.b, ba = x.b * y.a;
  const BvhMask counter_clockwise = (bc >= cb) & (ca >= ac) & (ab >= ba);
  const BvhMask clockwise = (bc <= cb) & (ca <= ac) & (ab <= ba);
  // Both hold for a triangle that is seen edge-on.
  const TriangleCover cover = {counter_clockwise ^ clockwise, bc - cb, ca - ac, ab - ba};
  return cover;
}

// A little more than rounding moves a depth. That grows with the depths of the vertices, but a vast floor must not give
// way to what lies under it.
INLINE BvhFloats triangle_depth_slack(BvhFloats depth, TriangleAxis z) {
  const BvhFloats size = fabs(depth), most = size * 0x1p-12f;
  const BvhFloats slack = size * 0x1p-19f + (fabs(z.b - z.a) + fabs(z.c - z.a)) * 0x1p-20f;
  return slack < most ? slack : most;
}

// Weights of one sign keep the hit on the triangle, however much of them is rounding noise. A back is set back by that
// slack, so that of two faces back to back the one that faces the ray is hit.
INLINE TriangleHit triangle_hit(const TriangleRay* ray, TriangleCover cover, TriangleAxis z) {
  const BvhFloats a = fabs(cover.weight_a), b = fabs(cover.weight_b), c = fabs(cover.weight_c);
  const BvhFloats scale = 1 / (a + b + c), u = b * scale, v = c * scale;
  const BvhFloats depth = a * scale * (z.a - ray->origin_z) + u * (z.b - ray->origin_z) + v * (z.c - ray->origin_z);
  const BvhMask is_front = (cover.weight_a + cover.weight_b + cover.weight_c) * ray->t_per_z < 0;
  const BvhFloats t = depth * ray->t_per_z;
  const TriangleHit hit = {is_front ? t : t + triangle_depth_slack(depth, z) * fabs(ray->t_per_z), u, v, is_front};
  return hit;
}
