// Sampling by what has been learned: of directions, of lights, and of which paths are worth following.
#include "guide/keys.cl"
#include "math/distributions/steps.cl"
#include "math/distributions/von_mises.cl"
#include "shapes/surface_point.cl"

// Chances stay above this, which bounds what a wrong forecast can cost.
#define LEAST_SURVIVAL 0.1f

INLINE bool is_guided(const Scene* scene) { return HAS_GUIDING && scene->frame->is_guided; }

INLINE Float pixel_worth(const Scene* scene, Float x, Float y) {
  if (!is_guided(scene)) return 0.0f;
  const Uint column = truncate((x + 0.5f) * ((float)GUIDE_BLOCKS / scene->frame->width));
  const Uint row = truncate((y + 0.5f) * ((float)GUIDE_BLOCKS / scene->frame->height));
  return gather_float(scene->guide_worths,
                      min_uint(row * (uint)GUIDE_BLOCKS + column, GUIDE_BLOCKS * GUIDE_BLOCKS - 1));
}

typedef struct {
  Uint cell;
  Float share, path_worth, light_worth, most_survival;
} Guide;

// The smallest cell round the point that is ready.
INLINE Guide guide_at(const Scene* scene, const Surface* surface, Mask lanes) {
  Uint cell = 0;
  const Uint facing = facing_code(surface->normal);
  for (uint level = 0; level < GUIDE_LEVELS && any_lane(lanes); level++) {
    const Uint entry =
        gather_uint(scene->guide_keys, guide_key(&scene->frame->guide_sizes, surface->position, facing, level));
    const Mask is_ready = lanes & has_flag(entry, GUIDE_IS_READY);
    cell = is_ready ? entry & (GUIDE_CELLS - 1u) : cell;
    lanes &= !is_ready;
  }
  const Row row = GATHER_ROW(scene->guide_cells, cell, share);
  return (Guide){cell, row.xyz.x, row.xyz.y, row.xyz.z, row.w};
}

#define FIND_IN_GUIDE(scene, guide, cdf, count, u) \
  find_cell((scene)->guide_cells->cdf, (guide)->cell*(uint)(sizeof(GuideCellRecord) / 4), count, u)

OUT_OF_LINE Vec3 guided_direction(const Scene* scene, const Guide* guide, Vec2 u) {
  const CdfCell lobe = FIND_IN_GUIDE(scene, guide, lobe_cdf, GUIDE_LOBES, u.x);
  const Row row =
      gather_row(scene->guide_cells->lobes, guide->cell * (uint)(sizeof(GuideCellRecord) / 16) + lobe.index);
  return sample_von_mises(row.xyz, (Vec2){reuse(u.x, lobe.start, lobe.width), u.y});
}

OUT_OF_LINE Float guided_pdf(const Scene* scene, const Guide* guide, Vec3 direction) {
  Float pdf = 0.0f;
#pragma unroll
  for (uint lobe = 0; lobe < GUIDE_LOBES; lobe++) {
    const Row row = GATHER_ROW(scene->guide_cells, guide->cell, lobes[lobe]);
    pdf += exponential(dot_plus(row.xyz, direction, row.w));
  }
  return pdf;
}

typedef struct {
  Uint bin;
  Float density;
} LightBin;

// Near one place, the number that chooses a light leads to the same lights, or parts of them. This draws that number
// toward those that matter there, so no kind of light needs to know of the guide.
INLINE LightBin guide_light_choice(const Scene* scene, const Guide* guide, Float* u) {
  const CdfCell bin = FIND_IN_GUIDE(scene, guide, light_cdf, GUIDE_LIGHT_BINS, *u);
  *u = minimum((to_float(bin.index) + reuse(*u, bin.start, bin.width)) * (1.0f / GUIDE_LIGHT_BINS), BELOW_ONE);
  return (LightBin){bin.index, bin.width * (float)GUIDE_LIGHT_BINS};
}

// `stake` is the path's throughput over its pixel's brightness (Rath et al. 2022).
INLINE Float learned_survival(Float stake, Float worth, Float most) {
  return minimum(maximum(stake * worth, LEAST_SURVIVAL), most);
}
