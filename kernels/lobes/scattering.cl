// What every material answers with. Directions point away from the surface, in a basis whose z axis is the normal on
// the viewer's side.
#include "math/vector.cl"

// For a given direction. Perfectly smooth surfaces have none.
typedef struct {
  Vec3 value;  // the BSDF times the cosine
  Float pdf;
} Response;

typedef struct {
  Vec3 direction;
  Vec3 weight;  // value over pdf; 0 ends the path
  Float pdf;    // 0 from a perfectly smooth surface
  Float eta;    // the index of refraction ahead over that behind
} Scatter;

INLINE Response add_responses(Response a, Response b) { return (Response){add(a.value, b.value), a.pdf + b.pdf}; }

// With a lobe that is sampled by this chance.
INLINE Response add_lobe(Response sum, Response lobe, Float chance) {
  return add_responses(sum, (Response){lobe.value, lobe.pdf * chance});
}

INLINE Response choose_response(Mask mask, Response a, Response b) {
  return (Response){choose(mask, a.value, b.value), mask ? a.pdf : b.pdf};
}

INLINE Response no_response(void) { return (Response){splat(0.0f), 0.0f}; }

// `eta` counts if the direction crosses the surface.
INLINE Scatter scatter_toward(Vec3 direction, Response response, Mask valid, Float eta) {
  const Vec3 weight =
      choose(valid & (response.pdf > 0.0f), scale(response.value, divide(1.0f, response.pdf)), splat(0.0f));
  return (Scatter){direction, weight, response.pdf, direction.z < 0.0f ? eta : (Float)1.0f};
}

INLINE Scatter choose_scatter(Mask mask, Scatter a, Scatter b) {
  return (Scatter){choose(mask, a.direction, b.direction), choose(mask, a.weight, b.weight), mask ? a.pdf : b.pdf,
                   mask ? a.eta : b.eta};
}
