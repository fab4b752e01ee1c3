// A material of several lobes samples one of them, by chances that depend on the view alone.
#include "math/sampler.cl"

INLINE void normalise_chances(Float* chances, int count) {
  Float total = chances[0];
#pragma unroll
  for (int lobe = 1; lobe < count; lobe++) total += chances[lobe];
  const Float factor = divide(1.0f, maximum(total, 1e-20f));
#pragma unroll
  for (int lobe = 0; lobe < count; lobe++) chances[lobe] *= factor;
}

// Chooses a lobe by `u`, and leaves a fresh number in it. The first takes whatever rounding leaves over.
INLINE Uint choose_lobe(const Float* chances, int count, Float* u) {
  Uint chosen = count - 1;
  Float start = 0.0f, end = chances[count - 1];
#pragma unroll
  for (int lobe = count - 2; lobe >= 0; lobe--) {
    const Mask beyond = *u >= end;
    chosen = beyond ? (Uint)lobe : chosen;
    start = beyond ? end : start;
    end = beyond ? (lobe > 0 ? end + chances[lobe] : (Float)1.0f) : end;
  }
  *u = reuse(*u, start, end - start);
  return chosen;
}
