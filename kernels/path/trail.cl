// Notes the vertices of a path that is traced to be learned from.
#include "path/state.cl"
#include "path/vertex.cl"

INLINE bool keeps_trails(const Scene* scene) { return (HAS_CAUSTICS || HAS_GUIDING) && scene->frame->keeps_trails; }

INLINE Uint first_of_trail(const Scene* scene, Float x, Float y) {
  return (truncate(y) * scene->frame->width + truncate(x)) * (uint)TRAIL_LENGTH;
}

// What a path did at a vertex.
typedef struct {
  Float throughput;  // on arriving
  Float light;
  LightBin light_bin;
  Mask samples_light;
  Float diffuse_pdf;    // of its direction
  Float diffuse_share;  // the chance that this came from the diffuse lobe or the guide
  Mask survives;
} Choices;

// The vertex before has had its shadow rays by now.
INLINE void note_arrival(const Scene* scene, const PathState* path) {
  const Float radiance = average(path->radiance);
  FOR_EACH_LANE(lane, path->alive & (path->depth - 1u < (uint)TRAIL_LENGTH))
  scene->trails[uint_at(path->trail + path->depth - 1u, lane)].after_light = float_at(radiance, lane);
}

INLINE Uint trait_if(Mask mask, uint trait) { return mask ? (Uint)trait : (Uint)0; }

INLINE void note_vertex(const Scene* scene, const PathState* path, const Vertex* vertex, const Choices* choices,
                        Mask lanes) {
  lanes &= (path->depth <= (uint)TRAIL_LENGTH) & !has_stalled(scene->paging);
  const Surface* surface = vertex->surface;
  const Gloss* gloss = &vertex->gloss;
  const Uint traits = facing_code(surface->normal) | trait_if(gloss->casts, TRAIL_CASTS) |
                      trait_if(gloss->receives, TRAIL_RECEIVES) | trait_if(is_in_medium(vertex), TRAIL_IN_MEDIUM) |
                      truncate(choices->diffuse_share * 255.5f) << TRAIL_SHARE_SHIFT |
                      trait_if(choices->samples_light, TRAIL_SAMPLES_LIGHT) |
                      trait_if(choices->survives, TRAIL_GOES_ON) | choices->light_bin.bin << TRAIL_BIN_SHIFT;
  const Row rows[4] = {{surface->position, as_Float(path->sampler.index + 1u)},
                       {path->ray.direction, choices->diffuse_pdf},
                       {{choices->throughput, vertex->survival, average(path->radiance)}, -1.0f},
                       {{choices->light, vertex->light_chance, choices->light_bin.density}, as_Float(traits)}};
#pragma unroll
  for (uint row = 0; row < 4; row++)
    scatter_row((__global float4*)scene->trails, 4u * (path->trail + path->depth - 1u) + row, rows[row], lanes);
}
