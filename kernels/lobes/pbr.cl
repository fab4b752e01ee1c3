// glTF's metallic-roughness material, as the sum of its lobes.
#include "lobes/pbr_lobes.cl"
#include "math/sampler.cl"

INLINE Response evaluate_pbr(const Pbr* pbr, Vec3 direction) {
  Response sum = {splat(-0.0f), -0.0f};  // adding to this zero takes no instruction
#define ADD(LOBE, name, feature) \
  if (feature) add_##name##_lobe(pbr, direction, &sum);
  PBR_LOBES(ADD)
#undef ADD
  return sum;
}

// Chooses a lobe by `u`, and leaves a fresh number in it. The first takes whatever rounding leaves over.
INLINE Uint choose_lobe(const Pbr* pbr, Float* u) {
  Uint chosen = LOBE_COUNT - 1;
  Float start = 0.0f, end = pbr->chances[LOBE_COUNT - 1];
#pragma unroll
  for (int lobe = LOBE_COUNT - 2; lobe >= 0; lobe--) {
    const Mask beyond = *u >= end;
    chosen = beyond ? (Uint)lobe : chosen;
    start = beyond ? end : start;
    end = beyond ? (lobe > 0 ? end + pbr->chances[lobe] : (Float)1.0f) : end;
  }
  *u = reuse(*u, start, end - start);
  return chosen;
}

// One lobe gives the direction, and all of them the weight.
INLINE Scatter sample_pbr(const Pbr* pbr, Vec2 u, Float extra) {
  const Uint lobe = choose_lobe(pbr, &u.x);
  Ggx ggx = pbr->ggx;
  if (HAS_CLEARCOAT) {
    ggx.view = choose(lobe == (uint)LOBE_COAT, pbr->coat_ggx.view, ggx.view);
    ggx.alpha = lobe == (uint)LOBE_COAT ? pbr->coat_ggx.alpha : ggx.alpha;
  }
  const LobeDraw draw = {u, extra, ggx.view, sample_ggx(ggx, u)};
  const Vec3 mirrored = reflect(draw.view, draw.facet);
  Heading heading = {mirrored, mirrored.z > 0.0f};
#define AIM(LOBE, name, feature) \
  if (feature) aim_##name##_lobe(pbr, &draw, lobe == (uint)LOBE_##LOBE, &heading);
  PBR_LOBES(AIM)
#undef AIM

  const Vec3 direction = heading.direction;
  const Response response = evaluate_pbr(pbr, direction);
  const Vec3 weight =
      choose(heading.valid & (response.pdf > 0.0f), scale(response.value, divide(1.0f, response.pdf)), splat(0.0f));
  return (Scatter){direction, weight, response.pdf, direction.z < 0.0f ? pbr->eta : (Float)1.0f};
}
