// All that is known of the place where a path scatters.
#include "guide/guide.cl"
#include "lobes/bsdf.cl"
#include "lobes/gloss.cl"
#include "lobes/media.cl"

typedef struct {
  const Surface* surface;
  const Bsdf* bsdf;
  const Boundary* boundary;
  Gloss gloss;
  Guide guide;
  DiffuseChoice diffuse;
  Float light_chance, survival;    // where it is guided: that it samples a light, and that the path goes on
  Float radius;                    // within which it gathers photons; in a medium, `widest_gather` caps it
  Float widest_gather, catchment;  // the catchment is as if it scattered evenly
  Mask is_sealed;                  // it is in a medium from which no light can be seen
  Mask catches;                    // the path has just been caught by a shadow catcher
} Vertex;

INLINE Mask is_in_medium(const Vertex* vertex) { return HAS_VOLUMES ? vertex->bsdf->is_phase : NO_LANES; }

// The pdf of a direction with this cosine, if the vertex scattered evenly.
INLINE Float even_pdf(const Vertex* vertex, Float cosine) {
  return is_in_medium(vertex) ? (Float)(0.25f / PI) : absolute(cosine) * (1.0f / PI);
}

// The pdf of the diffuse lobe alone.
INLINE Float diffuse_pdf(const Vertex* vertex, Vec3 direction) {
  return cosine_pdf(into_basis(vertex->bsdf->basis, direction));
}

// From the material's own pdf. The guide takes a share of the diffuse lobe's samples, and leaves highlights theirs.
INLINE Float pdf_with_guide(const Scene* scene, const Vertex* vertex, Vec3 direction, Float pdf, Mask lanes) {
  const Float share = vertex->guide.share * vertex->diffuse.chance;
  lanes &= (share > 0.0f) & (pdf > 0.0f);
  if (!is_guided(scene) || !any_lane(lanes)) return pdf;
  return lanes ? pdf + share * (guided_pdf(scene, &vertex->guide, direction) - diffuse_pdf(vertex, direction)) : pdf;
}
