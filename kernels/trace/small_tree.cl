// A wide tree of a few triangles, walked by all lanes at once. So many of them meet each leaf that this beats walking
// their rays apart, however those diverge. The tests are those of bvh_wide.cl and triangle.cl, over lanes.
#include "trace/bvh.cl"
#include "trace/hit_filter.cl"

#define WALKS_SMALL_TREES (BVH_WIDE && HAS_MESHES && HAS_BVH && HAS_GRID == 0 && LANES > 1)
#if WALKS_SMALL_TREES

// The rays of all lanes, and the rows of the shear that makes each an axis.
typedef struct {
  Vec3 origin, scale, offset;
  Basis shear;
  Uint skipped, target, random;
  bool any_hit;
} RayPacket;

INLINE Float slab_scale(Float direction) {
  return divide(1.0f, absolute(direction) < 0x1p-50f ? (Float)0x1p-50f : direction);
}

INLINE Basis shear_along(Vec3 d) {
  const Vec3 size = magnitudes(d);
  const Mask is_z = (size.z >= size.x) & (size.z >= size.y), is_y = !is_z & (size.y >= size.x);
  const Vec3 z = vec3(to_float(count_if(!is_z & !is_y)), to_float(count_if(is_y)), to_float(count_if(is_z)));
  const Vec3 x = {z.z, z.x, z.y}, y = {z.y, z.z, z.x};
  const Float t_per_z = divide(1.0f, dot3(d, z));
  return (Basis){add_scaled(x, z, -dot3(d, x) * t_per_z), add_scaled(y, z, -dot3(d, y) * t_per_z), scale(z, t_per_z)};
}

INLINE Vec3 corner_distances(const RayPacket* packet, __global const BvhWideNode* node, uint child, uint side) {
  return vec3(node->planes[0][side][child] * packet->scale.x + packet->offset.x,
              node->planes[1][side][child] * packet->scale.y + packet->offset.y,
              node->planes[2][side][child] * packet->scale.z + packet->offset.z);
}

INLINE Mask packet_meets_child(const RayPacket* packet, __global const BvhWideNode* node, uint child, Float limit) {
  const Vec3 lower = corner_distances(packet, node, child, 0);
  const Vec3 upper = corner_distances(packet, node, child, 1);
  const Float enter = largest(vec3(minimum(lower.x, upper.x), minimum(lower.y, upper.y), minimum(lower.z, upper.z)));
  const Float exit = smallest(vec3(maximum(lower.x, upper.x), maximum(lower.y, upper.y), maximum(lower.z, upper.z)));
  return maximum(enter, 0.0f) <= minimum(exit * BVH_EXIT_STRETCH, limit);
}

// Its z is the distance along the ray.
INLINE Vec3 sheared_vertex(const RayPacket* packet, __global const BvhWideTriangles* leaf, uint vertex, uint i) {
  const Vec3 position =
      vec3(leaf->coordinates[0][vertex][i], leaf->coordinates[1][vertex][i], leaf->coordinates[2][vertex][i]);
  return to_local(packet->shear, sub(position, packet->origin));
}

// Infinite where the ray passes through.
OUT_OF_LINE Float filter_lanes(const Scene* scene, Uint skipped, Uint random, bool any_hit, uint primitive, Float t,
                               Float u, Float v, uint fronts, uint lanes) {
  FOR_EACH_BIT(lane, lanes) {
    const BvhFilter filter = {scene, uint_at(random, lane), !any_hit && uint_at(skipped, lane) == FROM_CAMERA};
    if (!bvh_accepts(&filter, NO_INDEX, primitive, float_at(u, lane), float_at(v, lane), (fronts >> lane & 1) != 0))
      set_float(&t, lane, INFINITY);
  }
  return t;
}

INLINE void packet_test_triangle(const Scene* scene, const RayPacket* packet, __global const BvhWideTriangles* leaf,
                                 uint i, Hit* hit) {
  const Vec3 a = sheared_vertex(packet, leaf, 0, i), b = sheared_vertex(packet, leaf, 1, i),
             c = sheared_vertex(packet, leaf, 2, i);
  const Float bc = b.x * c.y, cb = c.x * b.y, ca = c.x * a.y, ac = a.x * c.y, ab = a.x * b.y, ba = b.x * a.y;
  Mask found = ((bc >= cb) & (ca >= ac) & (ab >= ba)) ^ ((bc <= cb) & (ca <= ac) & (ab <= ba));
  const Vec3 weights = {bc - cb, ca - ac, ab - ba}, sizes = magnitudes(weights);
  const Float share = divide(1.0f, sizes.x + sizes.y + sizes.z), depth = dot3(sizes, vec3(a.z, b.z, c.z)) * share;
  const Vec3 along = packet->shear.z;
  const Mask is_front = (weights.x + weights.y + weights.z) * (along.x + along.y + along.z) < 0.0f;
  const Float slack =
      minimum(depth * 0x1p-19f + (absolute(b.z - a.z) + absolute(c.z - a.z)) * 0x1p-20f, depth * 0x1p-12f);
  const uint primitive = leaf->tags[i] & BVH_TRIANGLE_ID_MASK;
  found &= (depth > 0.0f) & (packet->skipped != primitive) & (packet->target != primitive);
  Float t = found ? depth + (is_front ? (Float)0.0f : slack) : (Float)INFINITY;
  const Float u = sizes.y * share, v = sizes.z * share;
  if (leaf->tags[i] & BVH_TAG_FILTERED) {
    const Mask may_pass =
        primitive >= scene->frame->first_cutout ? ALL_LANES : !is_front & (packet->skipped == FROM_CAMERA);
    if (any_lane(may_pass & (t < hit->distance)))
      t = filter_lanes(scene, packet->skipped, packet->random, packet->any_hit, primitive, t, u, v, lane_bits(is_front),
                       lane_bits(may_pass & (t < hit->distance)));
  }
  // The next triangle waits only for the minimum.
  const Mask is_nearest = t < hit->distance;
  hit->distance = minimum(t, hit->distance);
  hit->primitive = is_nearest ? (Uint)primitive : hit->primitive;
  hit->u = is_nearest ? u : hit->u, hit->v = is_nearest ? v : hit->v;
}

INLINE void walk_packet(const Scene* scene, const RayPacket* packet, Hit* hit) {
  uint links[BVH_WIDE_STACK + 1], size = 1;
  links[0] = BVH_LINK_NODE;
  while (size > 0) {
    const uint link = links[--size];
    const __global float4* record = scene->bvh + (link & BVH_ROW_MASK);
    if (link <= BVH_ROW_MASK) {
      __global const BvhWideNode* node = (__global const BvhWideNode*)record;
      for (uint child = 0; child < 8 && node->links[child] != BVH_NONE; child++) {
        links[size] = node->links[child];
        size += any_lane(packet_meets_child(packet, node, child, hit->distance));
      }
    } else {
      __global const BvhWideTriangles* leaf = (__global const BvhWideTriangles*)record;
      for (uint i = 0; i < 8 && (i == 0 || leaf->tags[i] != leaf->tags[i - 1]); i++)
        packet_test_triangle(scene, packet, leaf, i, hit);
      if (packet->any_hit) hit->distance = hit->primitive != NO_INDEX ? (Float)(-1.0f) : hit->distance;
    }
  }
}

// A lane whose search is over has a negative distance, and so meets nothing.
OUT_OF_LINE void trace_small_tree(const Scene* scene, const Ray* ray, const Uint* target, const Uint* random,
                                  bool any_hit, Hit* hit, const Mask* lanes) {
  const Vec3 scale = vec3(slab_scale(ray->direction.x), slab_scale(ray->direction.y), slab_scale(ray->direction.z));
  const RayPacket packet = {
      ray->origin, scale,  mul(negate(ray->origin), scale), shear_along(ray->direction), ray->leaves, *target,
      *random,     any_hit};
  Hit nearest = {*lanes ? hit->distance : (Float)(-1.0f), NO_INDEX};
  walk_packet(scene, &packet, &nearest);
  keep_hits(hit, nearest.primitive != NO_INDEX,
            (Hit){nearest.distance, nearest.primitive, NO_INDEX, nearest.u, nearest.v}, any_hit);
}

#endif
