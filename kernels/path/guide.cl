// A guide path. It follows mirrors and clear glass, and notes the colour and the normal of what they show.
#include "geometry/trace.cl"
#include "shading/lights.cl"
#include "shading/materials/glass.cl"
#include "shading/normals.cl"

#define MOST_GUIDE_SEGMENTS 8u
// A pbr material that is rougher than this blurs what it shows too much to be followed.
#define CLEAR_ROUGHNESS 0.05f

typedef struct {
  Vec3 albedo, normal;
  Float distance;  // of the first hit
  Uint object;     // of the first hit, counted from 1
} Guide;

// Each placement of a mesh or a voxel model is one object, and so is every other primitive.
INLINE Uint object_of(const Scene* scene, Hit hit, Mask lanes) {
  Uint object = lanes ? hit.primitive + 1u : (Uint)0;
  object = (lanes & is_voxel(hit.primitive)) ? VOXEL_SHEET(VOXEL_SHEET_OBJECT(hit.primitive), 0u, 0u) : object;
  if (!HAS_MESHES) return object;
  FOR_EACH_LANE(lane, lanes & (hit.primitive >= FIRST_TRIANGLE(scene)) & (hit.primitive < (uint)BVH_ID_MASK)) {
    const __global PartRecord* part = part_of(scene, uint_at(hit.primitive, lane), uint_at(hit.instance, lane));
    set_uint(&object, lane, FIRST_TRIANGLE(scene) + (uint)(part - scene->parts) + 1u);
  }
  return object;
}

// Where the path goes on, in the lanes of `goes_on`. Elsewhere the weight is the surface's own colour.
INLINE Scatter follow_clear_surface(const Scene* scene, const Surface* surface, const Material* material, Vec3 view,
                                    Vec2 u, Mask* goes_on) {
  Mask reflects = HAS_MIRROR ? has_flag(material->flags, MATERIAL_MIRROR) : NO_LANES;
  Mask transmits = HAS_GLASS ? has_flag(material->flags, MATERIAL_GLASS) : NO_LANES;
  const Mask is_pbr = has_flag(material->flags, MATERIAL_PBR);
  if (HAS_PBR && any_lane(is_pbr)) {
    const PbrParameters pbr = pbr_parameters(scene, surface, material, view);
    const Mask is_clear = is_pbr & (pbr.roughness <= CLEAR_ROUGHNESS);
    reflects |= is_clear & (u.y < pbr.metallic);
    transmits |= is_clear & !reflects & (u.y < lerp(pbr.transmission, 1.0f, pbr.metallic));
  }
  *goes_on = reflects | transmits;

  const Scatter mirror = sample_mirror(material->color, view);
  if (!(HAS_GLASS || HAS_TRANSMISSION) || !any_lane(transmits)) return mirror;
  const Mask is_thin = has_flag(material->flags, MATERIAL_THIN_WALLED);
  const Float eta = (surface->outside | is_thin) ? material->ior : divide(1.0f, material->ior);
  Scatter glass = sample_glass(material->color, eta, view, u.x);
  const Mask refracts = glass.direction.z < 0.0f;
  glass.direction = choose(refracts & is_thin, negate(view), glass.direction);
  glass.weight = choose(refracts, material->color, glass.weight);  // unlike radiance, a colour is not concentrated
  return choose_scatter(transmits, glass, mirror);
}

INLINE Vec3 saturate3(Vec3 color) { return vec3(saturate(color.x), saturate(color.y), saturate(color.z)); }

// The background counts as a surface of its own colour, which keeps a map's detail. It leaves the normal as it was.
OUT_OF_LINE Guide trace_guide(const Scene* scene, Ray ray, Sampler sampler, uint most_segments, Mask alive) {
  Guide guide = {.albedo = splat(1.0f)};
  for (uint depth = 0; depth < most_segments && any_lane(alive); depth++) {
    const Hit hit = closest_hit(scene, ray, random_bits(sampler, depth, DIMENSION_OPACITY), alive);
    const Mask escapes = alive & (hit.primitive == NO_INDEX);
    alive &= !escapes;
    if (depth == 0) guide.distance = hit.distance, guide.object = object_of(scene, hit, alive);
    if (any_lane(escapes)) {
      const Vec3 background = HAS_ALPHA && depth == 0 ? splat(0.0f) : weighted_background(scene, ray.direction, 0.0f);
      guide.albedo = choose(escapes, mul(guide.albedo, saturate3(background)), guide.albedo);
      if (!any_lane(alive)) break;
    }

    const Surface surface = surface_at(scene, ray, hit, alive);
    Texels texels;
    const Material material = material_at(scene, &surface, &texels, alive);
    const Vec3 view = negate(ray.direction);
    const AxisBasis basis = basis_about(shading_normals(scene, &surface, &material, view).base);
    Mask goes_on;
    const Scatter next = follow_clear_surface(scene, &surface, &material, into_basis(basis, view),
                                              sample_2d(sampler, depth + 1, DIMENSION_SCATTER), &goes_on);
    const Vec3 color = HAS_MODELS ? mul(next.weight, transmittance(scene, &surface, &material)) : next.weight;
    guide.albedo = choose(alive, mul(guide.albedo, saturate3(color)), guide.albedo);
    guide.normal = choose(alive, basis.z, guide.normal);
    alive &= goes_on;
    ray = leave(&surface, unit(out_of_basis(basis, next.direction)), next.direction.z < 0.0f);
  }
  return guide;
}
