// From a hit to the point that is shaded, and from there to the next ray.
#include "geometry/mesh_point.cl"
#include "geometry/octree_surface.cl"
#include "geometry/particle.cl"
#include "geometry/triangle_surface.cl"
#include "math/gather.cl"

#define NO_TINT 0xffffffu

typedef struct {
  Hit hit;
  Vec3 position;
  Float error;         // bounds the position's distance from the true surface
  Vec3 normal;         // on the side that the ray came from
  Vec3 smooth_normal;  // on the same side
  Vec3 lift;           // to the curved surface that a triangle stands in for
  Mask outside;        // whether that side is the outer one
  Mask has_attributes;
  Uint material;
  Uint tint;  // of a particle or a voxel: 0xBBGGRR in sRGB
} Surface;

INLINE void place_on_sphere(const Scene* scene, Surface* surface, Mask lanes) {
  const Uint index = index_where(lanes, surface->hit.primitive);
  const Row sphere = GATHER_ROW(scene->spheres, index, center);
  surface->normal = unit(sub(surface->position, sphere.xyz));
  surface->material = GATHER_UINT(scene->spheres, index, material);
  // Projecting removes the error of a long ray, but the centre of a huge sphere is too coarse to project from.
  const Mask small = lanes & (index >= HUGE_SPHERE_COUNT(scene));
  surface->position = choose(small, add_scaled(sphere.xyz, surface->normal, sphere.w), surface->position);
  surface->error = small ? sphere.w : surface->error;
}

INLINE void place_on_particle(const Scene* scene, Surface* surface, Mask lanes) {
  const Row ball = particle_ball(scene, surface->hit.primitive, lanes);
  const Vec3 normal = unit(sub(surface->position, ball.xyz));
  surface->position = choose(lanes, add_scaled(ball.xyz, normal, ball.w), surface->position);
  surface->error = lanes ? ball.w : surface->error;
  surface->normal = choose(lanes, normal, surface->normal);
  surface->material = lanes ? particle_material(scene, surface->hit.primitive) : surface->material;
  surface->tint = lanes ? particle_color(scene, surface->hit.primitive, lanes) : surface->tint;
}

INLINE void place_on_quad(const Scene* scene, Surface* surface, Mask lanes) {
  const Uint index = index_where(lanes, surface->hit.primitive - FIRST_QUAD(scene));
  const Row plane = GATHER_ROW(scene->quads, index, normal);
  const Vec3 projected = add_scaled(surface->position, plane.xyz, plane.w - dot3(plane.xyz, surface->position));
  surface->position = choose(lanes, projected, surface->position);
  surface->error = lanes ? (Float)0.0f : surface->error;
  surface->normal = choose(lanes, plane.xyz, surface->normal);
  surface->material = lanes ? GATHER_UINT(scene->quads, index, material) : surface->material;
}

INLINE void place_on_triangle(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Hit hit = surface->hit;
  const TriangleRef ref = triangle_ref(scene, hit.primitive, hit.instance, lanes);
  const WorldTriangle t = world_triangle(scene, &ref);
  const Vec3 from_corner = add_scaled(scale(t.edge_u, hit.u), t.edge_v, hit.v);
  // One edge is made of unit length first, or the square of a tiny triangle's area would underflow.
  const Vec3 normal = unit_or(scale(cross3(unit(t.edge_u), t.edge_v), handedness(&ref)), negate(direction));
  surface->position = choose(lanes, add(t.corner, from_corner), surface->position);
  surface->error = lanes ? 2.0f * dot3(t.magnitude, magnitudes(normal)) : surface->error;
  surface->normal = choose(lanes, normal, surface->normal);
  surface->material = lanes ? ref.material : surface->material;
  surface->has_attributes = lanes & has_flag(ref.flags, PART_HAS_ATTRIBUTES);

  // Some files have normals that point against their winding.
  const Vec3 smooth = unit_or(interpolate(t.normals[0], t.normals[1], t.normals[2], hit.u, hit.v), normal);
  const Float side = with_sign_of(1.0f, -dot3(normal, direction) * dot3(normal, smooth));
  surface->smooth_normal = scale(smooth, side);
  surface->lift = choose(lanes, lift_to_curve(&t, from_corner, hit.u, hit.v, side), surface->lift);
}

INLINE void place_on_voxel(const Scene* scene, Surface* surface, Mask lanes) {
  const VoxelSurface face = voxel_surface(SCENE_VOXELS(scene), surface->hit, surface->position, lanes);
  surface->position = choose(lanes, face.position, surface->position);
  surface->error = lanes ? face.magnitude : surface->error;
  surface->normal = choose(lanes, face.normal, surface->normal);
  surface->material = lanes ? face.material : surface->material;
  surface->tint = lanes ? face.color : surface->tint;
}

INLINE Surface surface_at(const Scene* scene, Ray ray, Hit hit, Mask lanes) {
  // Until the last step, `error` is the largest length that went into the position, besides its own.
  Surface surface = {.hit = hit,
                     .position = add_scaled(ray.origin, ray.direction, hit.distance),
                     .error = hit.distance,
                     .tint = NO_TINT};
  const Mask on_voxel = lanes & is_voxel(hit.primitive);
  lanes &= !on_voxel;
  const Mask on_triangle = HAS_MESHES ? lanes & (hit.primitive >= FIRST_TRIANGLE(scene)) : NO_LANES;
  const Mask on_quad = HAS_QUADS ? lanes & !on_triangle & (hit.primitive >= FIRST_QUAD(scene)) : NO_LANES;
  const Mask on_particle = lanes & is_particle(scene, hit.primitive);
  const Mask on_sphere = lanes & !on_particle & !on_quad & !on_triangle;
  if (!(HAS_PARTICLES || HAS_QUADS || HAS_MESHES || HAS_VOXELS) || any_lane(on_sphere))
    place_on_sphere(scene, &surface, on_sphere);
  if (HAS_PARTICLES && any_lane(on_particle)) place_on_particle(scene, &surface, on_particle);
  if (HAS_QUADS && any_lane(on_quad)) place_on_quad(scene, &surface, on_quad);
  if (HAS_MESHES && any_lane(on_triangle)) place_on_triangle(scene, &surface, ray.direction, on_triangle);
  if (HAS_VOXELS && any_lane(on_voxel)) place_on_voxel(scene, &surface, on_voxel);

  surface.error = 2.0f * ULP * (surface.error + sum_of_magnitudes(surface.position));
  surface.outside = dot3(surface.normal, ray.direction) < 0.0f;
  surface.normal = choose(surface.outside, surface.normal, negate(surface.normal));
  surface.smooth_normal = choose(on_triangle, surface.smooth_normal, surface.normal);
  return surface;
}

// The index of the light, or of the emitter in a group, that the primitive is sampled as, or NO_INDEX.
INLINE Uint light_of(const Scene* scene, Hit hit, Mask lanes) {
  const Mask on_voxel = lanes & is_voxel(hit.primitive);
  lanes &= !on_voxel;
  const Mask on_sphere = lanes & (hit.primitive < SPHERE_COUNT(scene));
  const Mask on_triangle = HAS_MESHES ? lanes & (hit.primitive >= FIRST_TRIANGLE(scene)) : NO_LANES;
  const Mask on_particle = lanes & is_particle(scene, hit.primitive);
  const Mask on_quad = lanes & !on_sphere & !on_particle & !on_triangle;
  Uint light = NO_INDEX;
  if (HAS_SPHERE_LIGHTS)
    light = on_sphere ? GATHER_UINT(scene->spheres, index_where(on_sphere, hit.primitive), light) : light;
  if (HAS_PARTICLES && HAS_SPHERE_LIGHTS)
    light = on_particle ? particle_light(scene, hit.primitive, on_particle) : light;
  if (HAS_QUAD_LIGHTS)
    light = on_quad ? GATHER_UINT(scene->quads, index_where(on_quad, hit.primitive - FIRST_QUAD(scene)), light) : light;
  FOR_EACH_LANE(lane, on_triangle) {
    const uint primitive = uint_at(hit.primitive, lane);
    const __global PartRecord* part = part_of(scene, primitive, uint_at(hit.instance, lane));
    if (part->flags & PART_HAS_LIGHTS)
      set_uint(&light, lane, scene->triangle_lights[primitive - FIRST_TRIANGLE(scene) + part->light_offset]);
  }
  FOR_EACH_LANE(lane, on_voxel) {
    set_uint(&light, lane, voxel_light(SCENE_VOXELS(scene), uint_at(hit.primitive, lane), uint_at(hit.instance, lane)));
  }
  return light;
}

// A ray knows the primitive that it leaves. Starting just clear of it is for others that coincide with it.
INLINE Ray leave(const Surface* surface, Vec3 direction, Mask through) {
  const Vec3 origin = add_scaled(surface->position, surface->normal, through ? -surface->error : surface->error);
  Ray ray = {origin, direction, surface->hit.primitive, surface->hit.instance};
  if (HAS_MESHES) {
    // A shading normal can send a ray into its own triangle. Reflected from the curved surface it mostly gets clear, so
    // that shadows end smoothly. If not, it meets the triangle again instead of leaking through it.
    const Float rise = dot3(direction, surface->normal);
    ray.origin = choose(!through & (rise < 0.0f), add(origin, surface->lift), origin);
    ray.leaves = (((through ? -rise : rise) < 0.0f) & !is_voxel(ray.leaves)) ? (Uint)NO_INDEX : ray.leaves;
  }
  return ray;
}
