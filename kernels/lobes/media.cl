// The solids that a path is in, and what that makes of the boundaries that it meets. Where bodies overlap, the smaller
// one counts, and bodies of one substance are one body.
#include "lobes/fresnel.cl"
#include "lobes/material.cl"

typedef struct {
  Uint inner, outer;
} Media;

INLINE Media choose_media(Mask mask, Media a, Media b) {
  return (Media){mask ? a.inner : b.inner, mask ? a.outer : b.outer};
}

INLINE Media camera_media(const Scene* scene) {
  return (Media){scene->frame->camera.media[0], scene->frame->camera.media[1]};
}

INLINE Uint current_medium(Media media) { return HAS_MEDIA ? media.inner & 255u : (Uint)0; }

INLINE uint medium_at(ulong list, uint place) {
  return place < MOST_NESTED_MEDIA ? (uint)(list >> 8 * place) & 255u : 0;
}
INLINE ulong before_place(ulong list, uint place) { return list & (((ulong)1 << 8 * place) - 1); }

// The list stays sorted by size. A full one forgets its largest.
INLINE ulong with_medium(ulong list, uint medium) {
  uint place = 0;
  while (place < MOST_NESTED_MEDIA - 1 && medium_at(list, place) - 1u < medium - 1u) place++;
  return before_place(list, place) | (list >> 8 * place << 8 | medium) << 8 * place;
}

// One body may be made of several meshes and materials, and voxels of glass have no faces between them. So the likest
// medium stands in for one that is missing.
INLINE ulong without_medium(const __global MediumRecord* records, ulong list, uint medium) {
  uint best = 0, best_likeness = 0;
  for (uint place = 0, other; (other = medium_at(list, place)) != 0; place++) {
    const uint likeness = (other == medium) + (records[other].substance == records[medium].substance) +
                          (records[other].ior == records[medium].ior) +
                          4 * (records[other].is_voxels & records[medium].is_voxels);
    if (likeness > best_likeness) best = place, best_likeness = likeness;
  }
  return best_likeness == 0 ? list : before_place(list, best) | list >> 8 * best >> 8 << 8 * best;
}

typedef struct {
  ulong beyond;
  float ambient_ior;  // on the body's outer side
  bool is_unseen;
} Crossing;

// A ray that starts just short of a surface may meet it `again`, across the edge of a triangle.
OUT_OF_LINE Crossing cross_in_media(const __global MediumRecord* records, ulong list, uint medium, bool enters,
                                    bool again) {
  const ulong without = without_medium(records, list, medium);
  const ulong beyond = !enters ? without : with_medium(again ? without : list, medium);
  const __global MediumRecord *here = records + medium_at(list, 0), *there = records + medium_at(beyond, 0);
  const bool is_unknown = !enters && without == list;
  return (Crossing){beyond, enters ? here->ior : there->ior, !is_unknown && here->substance == there->substance};
}

typedef struct {
  Media before, beyond;
  Mask is_unseen;  // the same substance lies on both sides
  Mask may_touch;  // the body that the path is in may end here too
} Boundary;

// Makes the material's index relative to what lies outside its body. An unseen boundary becomes glass that does
// nothing.
INLINE Boundary meet_solid(const Scene* scene, Media media, const Surface* surface, Material* material) {
  Boundary boundary = {media, media, NO_LANES, NO_LANES};
  Mask lanes = HAS_MEDIA ? has_flag(material->flags, MATERIAL_NESTS) : NO_LANES;
  if (!HAS_MEDIA || !any_lane(lanes)) return boundary;
  const Uint medium = as_Uint(material_word(scene, material->point.material, WORD_OF(medium)));
  const Mask is_alone = (media.inner == 0u) | (!surface->outside & (media.inner == medium));
  boundary.beyond = choose_media(lanes & is_alone, (Media){surface->outside ? medium : (Uint)0, 0}, media);
  lanes &= !is_alone;
  if (!any_lane(lanes)) return boundary;

  const Uint enters = count_if(surface->outside), again = count_if(surface->hit.distance < 3.0f * surface->error);
  Float ambient_ior = 1.0f;
  Uint is_unseen = 0;
  FOR_EACH_LANE(lane, lanes) {
    const Crossing crossing =
        cross_in_media(scene->media, upsample(uint_at(media.outer, lane), uint_at(media.inner, lane)),
                       uint_at(medium, lane), uint_at(enters, lane), uint_at(again, lane));
    set_uint(&boundary.beyond.inner, lane, (uint)crossing.beyond);
    set_uint(&boundary.beyond.outer, lane, (uint)(crossing.beyond >> 32));
    set_float(&ambient_ior, lane, crossing.ambient_ior);
    set_uint(&is_unseen, lane, crossing.is_unseen);
  }
  boundary.is_unseen = is_unseen != 0u;
  boundary.may_touch = lanes & surface->outside & (again == 0u) & !is_voxel(surface->hit.primitive);
  material->ior = boundary.is_unseen ? (Float)1.0f : lanes ? divide(material->ior, ambient_ior) : material->ior;
  material->color = choose(boundary.is_unseen, splat(1.0f), material->color);
  const Uint thin = bends_light(material->ior) ? (Uint)0 : (Uint)MATERIAL_THIN_WALLED;
  const Mask is_pbr = lanes & has_flag(material->flags, MATERIAL_PBR);
  material->flags = is_pbr ? (material->flags & ~(uint)MATERIAL_THIN_WALLED) | thin : material->flags;
  material->flags = boundary.is_unseen ? (Uint)(MATERIAL_GLASS | MATERIAL_SOLID) : material->flags;
  return boundary;
}

INLINE Mask is_invisible(Uint flags) {
  return HAS_VOLUMES ? (flags & (uint)MATERIAL_INVISIBLE) == (uint)MATERIAL_INVISIBLE : NO_LANES;
}

// Also for the surfaces that only bound a medium, and those that state the media on their sides.
INLINE Boundary meet_boundary(const Scene* scene, Media media, const Surface* surface, Material* material) {
  const Uint flags = material->flags;
  Boundary boundary = meet_solid(scene, media, surface, material);
  if (!(HAS_VOLUMES & HAS_MEDIA)) return boundary;
  boundary.is_unseen |= is_invisible(flags);
  material->ior = is_invisible(flags) ? (Float)1.0f : material->ior;
  material->flags = is_invisible(flags) ? flags : material->flags;
  if (!scene->frame->has_stated_media) return boundary;

  const Uint sides = as_Uint(material_word(scene, surface->material, WORD_OF(medium)));
  const Mask lanes = (flags != 0u) & has_flag(sides, MEDIA_ARE_STATED);
  const Media behind = {sides & 255u, 0}, in_front = {sides >> 8 & 255u, 0};
  boundary.before = choose_media(lanes, choose_media(surface->outside, in_front, behind), boundary.before);
  boundary.beyond = choose_media(lanes, choose_media(surface->outside, behind, in_front), boundary.beyond);
  return boundary;
}

INLINE Media media_after(const Boundary* boundary, Mask through) {
  return choose_media(through, boundary->beyond, boundary->before);
}

// Of two faces back to back, a ray meets first the one that faces it. Starting short of that, it meets the other too.
INLINE Ray leave_boundary(const Surface* surface, const Boundary* boundary, Vec3 direction, Mask through) {
  Ray ray = leave(surface, direction, through);
  if (HAS_MEDIA)
    ray.origin = choose(boundary->may_touch & through & (dot3(direction, surface->normal) < 0.0f),
                        add_scaled(surface->position, surface->normal, surface->error), ray.origin);
  return ray;
}

INLINE Vec3 left_after(Vec3 absorption, Float distance) {
  const Vec3 depth = scale(absorption, -distance);
  return vec3(exponential(depth.x), exponential(depth.y), exponential(depth.z));
}

// The share of light that gets so far. A ray that never ends has left by a hole in the body, and loses nothing. In a
// scene with volumes, the files of media/ take this over.
INLINE Vec3 medium_transmittance(const Scene* scene, Media media, Float distance, Mask lanes) {
  if (HAS_VOLUMES) return splat(1.0f);
  lanes &= (media.inner != 0u) & (distance < INFINITY);
  if (!(HAS_MEDIA & HAS_ABSORPTION) || !any_lane(lanes)) return splat(1.0f);
  const Vec3 absorption = GATHER_ROW(scene->media, index_where(lanes, current_medium(media)), absorption).xyz;
  return choose(lanes, left_after(absorption, distance), splat(1.0f));
}

// For the ray that has reached `surface`. One that leaves a solid without knowing of it has been inside all along.
INLINE Vec3 transmittance_to(const Scene* scene, Media media, const Surface* surface, const Material* material,
                             Mask lanes) {
  const Vec3 known = medium_transmittance(scene, media, surface->hit.distance, lanes);
  lanes = has_flag(material->flags, MATERIAL_ABSORBS) & !surface->outside;
  if (HAS_MEDIA) lanes &= media.inner == 0u;
  if (!any_lane(lanes)) return known;
  return choose(lanes, left_after(absorption_at(scene, &material->point), surface->hit.distance), known);
}
