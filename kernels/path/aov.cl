// The path that makes the AOVs. It follows mirrors and clear glass, and notes the colour and the normal of what they
// show.
#include "lights/lights.cl"
#include "lobes/glass.cl"
#include "lobes/media.cl"
#include "lobes/normals.cl"
#include "media/flight.cl"
#include "path/hidden.cl"
#include "trace/trace.cl"

#define MOST_AOV_SEGMENTS 8u
#define MOST_INVISIBLE_SURFACES (HAS_VOLUMES ? 16u : 0u)

typedef struct {
  Vec3 albedo, normal;
  Float distance;  // of the first hit that can be seen
  Uint object;     // likewise, counted from 1
} Aovs;

// Each placement of a mesh or a voxel model is one object, and so is every other primitive. Spheres are counted first,
// then particles, quads, general shapes, sticks and meshes. Voxel models have numbers from VOXEL_SHEET_BIT up.
INLINE Uint object_of(const Scene* scene, Hit hit, Mask lanes) {
  const Uint id = hit.primitive;
  const uint first_particle = 1u + SPHERE_COUNT(scene), first_quad = first_particle + PARTICLE_COUNT(scene);
  Uint object = 1u + INDEX_OF(SPHERE, id);
  object = is_particle(id) ? first_particle + INDEX_OF(PARTICLE, id) : object;
  object = is_quad(id) ? first_quad + INDEX_OF(QUAD, id) : object;
  object = is_general(id) ? first_quad + QUAD_COUNT(scene) + INDEX_OF(GENERAL, id) : object;
  object = is_stick(id) ? first_quad + QUAD_COUNT(scene) + SHAPE_COUNT(scene) + INDEX_OF(STICK, id) : object;
  object = is_voxel(id) ? VOXEL_SHEET(VOXEL_SHEET_OBJECT(id), 0u, 0u) : object;
  FOR_EACH_LANE(lane, lanes & is_triangle(id)) {
    const __global PartRecord* part = part_of(scene, uint_at(id, lane), uint_at(hit.instance, lane));
    set_uint(&object, lane, 1u + EXACT_COUNT(scene) + (uint)(part - scene->parts));
  }
  return lanes ? object : (Uint)0;
}

// Where the path goes on, in the lanes of `goes_on`. Elsewhere the weight is the surface's own colour.
INLINE Scatter follow_clear_surface(const Scene* scene, const Surface* surface, const Material* material, Vec3 view,
                                    Vec2 u, Mask* goes_on) {
  Mask reflects = HAS_MIRROR ? has_flag(material->flags, MATERIAL_MIRROR) : NO_LANES;
  Mask transmits = HAS_GLASS ? has_flag(material->flags, MATERIAL_GLASS) : NO_LANES;
  Vec3 color = material->color;
  const Mask is_glossy = has_flag(material->flags, MATERIAL_PBR | MATERIAL_PRINCIPLED | MATERIAL_FACETED);
  if ((HAS_PBR || HAS_PRINCIPLED || HAS_FACETED) && any_lane(is_glossy)) {
    // The records of conductors are wholly metallic, and those of glass wholly transmit.
    const MaterialPoint* point = &material->point;
    const Mask is_clear = is_glossy & (roughness_at(scene, point) <= CLEAR_ROUGHNESS);
    const Float metallic = metallic_at(scene, point);
    reflects |= is_clear & (u.y < metallic);
    transmits |= is_clear & !reflects & (u.y < lerp(transmission_at(scene, point), 1.0f, metallic));
    if (HAS_FACETED)
      color = choose(has_flag(material->flags, MATERIAL_CONDUCTOR),
                     mul(color, conductor_fresnel(view.z, eta_at(scene, point), k_at(scene, point))), color);
  }
  *goes_on = reflects | transmits;

  const Scatter mirror = sample_mirror(color, view);
  if (!(HAS_GLASS || HAS_TRANSMISSION || HAS_FACETED || HAS_PRINCIPLED) || !any_lane(transmits)) return mirror;
  const Mask is_thin = has_flag(material->flags, MATERIAL_THIN_WALLED);
  const Float eta = (surface->outside | is_thin) ? material->ior : divide(1.0f, material->ior);
  Scatter glass = sample_glass(material->color, eta, view, u.x);
  const Mask refracts = glass.direction.z < 0.0f;
  glass.direction = choose(refracts & is_thin, negate(view), glass.direction);
  glass.weight = choose(refracts, material->color, glass.weight);  // unlike radiance, a colour is not concentrated
  return choose_scatter(transmits, glass, mirror);
}

// A medium that scatters the ray counts as a surface that faces it. Returns the lanes in which the ray goes on.
INLINE Mask see_through_media(const Scene* scene, const Traveller* traveller, Float distance, Aovs* aovs, Mask lanes) {
  const Flight flight = fly(scene, traveller, distance, lanes);
  aovs->albedo = choose(lanes, mul(aovs->albedo, saturate3(flight.weight)), aovs->albedo);
  aovs->normal = choose(flight.scatters, negate(traveller->ray.direction), aovs->normal);
  return lanes & !flight.scatters;
}

// The first hit that is not hidden from the camera, and how far the ray has been moved toward it.
INLINE Hit first_seen(const Scene* scene, Ray* ray, Uint random, Mask from_camera, Float* skipped, Mask lanes) {
  Hit hit = {INFINITY, NO_INDEX, NO_INDEX, 0.0f, 0.0f};
  do {
    const Hit next = closest_hit(scene, *ray, random, lanes);
    if (!HAS_HIDDEN_OBJECTS) return next;
    hit = (Hit){lanes ? next.distance : hit.distance, lanes ? next.primitive : hit.primitive,
                lanes ? next.instance : hit.instance, lanes ? next.u : hit.u, lanes ? next.v : hit.v};
    lanes = is_hidden(scene, hit, lanes & from_camera);
    if (any_lane(lanes)) *ray = ray_past(scene, *ray, hit, lanes), *skipped += lanes ? hit.distance : (Float)0.0f;
  } while (any_lane(lanes));
  return hit;
}

// The background counts as a surface of its own colour, which keeps a map's detail. It leaves the normal as it was.
OUT_OF_LINE Aovs trace_aovs(const Scene* scene, Ray ray, Sampler sampler, uint most_segments, bool is_central,
                            Mask alive) {
  Aovs aovs = {.albedo = splat(1.0f)};
  Media media = camera_media(scene);
  Uint seen = 0;
  for (uint depth = 0; depth < most_segments + MOST_INVISIBLE_SURFACES && any_lane(alive); depth++) {
    const Uint random = is_central ? (Uint)STEADY_KEY : opacity_key(sampler, depth, DIMENSION_OPACITY);
    const Hit hit = first_seen(scene, &ray, random, seen == 0u, &aovs.distance, alive);
    const Traveller traveller = {ray, {media, 1.0f}, splat(1.0f), sampler, depth + 1, NO_LANES};
    if (HAS_VOLUMES && !is_central) alive = see_through_media(scene, &traveller, hit.distance, &aovs, alive);
    const Mask escapes = alive & (hit.primitive == NO_INDEX), is_first = alive & (seen == 0u);
    alive &= !escapes;
    if (any_lane(is_first)) {
      aovs.distance += is_first ? hit.distance : (Float)0.0f;
      aovs.object = is_first ? object_of(scene, hit, is_first & alive) : aovs.object;
    }
    if (any_lane(escapes)) {
      const Vec3 background =
          choose(HAS_ALPHA ? is_first : NO_LANES, splat(0.0f), weighted_background(scene, ray.direction, 0.0f));
      aovs.albedo = choose(escapes, mul(aovs.albedo, saturate3(background)), aovs.albedo);
    }
    if (!any_lane(alive)) break;

    const Surface surface = surface_at(scene, ray, hit, alive);
    if (HAS_CATCHERS)
      aovs.object =
          has_visibility(scene, surface.material, VISIBILITY_CATCHER, is_first & alive) ? (Uint)0 : aovs.object;
    Texels texels;
    const Float mix_choice = HAS_MIXES ? sample_2d(sampler, depth + 1, DIMENSION_MIX).x : (Float)0.0f;
    Material material = material_at(scene, &surface, mix_choice, &texels, alive);
    const Vec3 passed = HAS_ABSORPTION ? transmittance_to(scene, media, &surface, &material, alive) : splat(1.0f);
    const Boundary boundary = meet_boundary(scene, media, &surface, &material);
    const Vec3 view = negate(ray.direction);
    const AxisBasis basis = basis_about(shading_normals(scene, &surface, &material, view).base);
    Mask goes_on;
    const Scatter next = follow_clear_surface(scene, &surface, &material, into_basis(basis, view),
                                              sample_2d(sampler, depth + 1, DIMENSION_SCATTER), &goes_on);
    aovs.albedo = choose(alive, mul(aovs.albedo, saturate3(mul(next.weight, passed))), aovs.albedo);
    const Mask is_seen = alive & !is_invisible(material.flags);
    aovs.normal = choose(is_seen, basis.z, aovs.normal);
    seen += count_if(is_seen);
    alive &= goes_on & (seen < most_segments);
    const Mask through = next.direction.z < 0.0f;
    media = media_after(&boundary, through);
    ray = leave_boundary(&surface, &boundary, unit(out_of_basis(basis, next.direction)), through);
  }
  return aovs;
}
