// glTF's metallic-roughness material, as the sum of its lobes.
#include "lobes/pbr_lobes.cl"

INLINE Response evaluate_pbr(const Pbr* pbr, Vec3 direction) {
  Response sum = {splat(-0.0f), -0.0f};  // adding to this zero takes no instruction
#define ADD(LOBE, name, feature) \
  if (feature) add_##name##_lobe(pbr, direction, &sum);
  PBR_LOBES(ADD)
#undef ADD
  return sum;
}

// One lobe gives the direction, and all of them the weight.
INLINE Scatter sample_pbr(const Pbr* pbr, Vec2 u, Float extra) {
  const Uint lobe = choose_lobe(pbr->chances, LOBES_IN_SCENE, &u.x);
  Facets facets = pbr->facets;
  if (HAS_CLEARCOAT) {
    facets.view = choose(lobe == (uint)LOBE_COAT, pbr->coat_facets.view, facets.view);
    facets.finish = choose_finish(lobe == (uint)LOBE_COAT, pbr->coat_facets.finish, facets.finish);
  }
  const LobeDraw draw = {u, extra, facets.view, sample_facet(facets, u)};
  const Vec3 mirrored = reflect(draw.view, draw.facet);
  Heading heading = {mirrored, mirrored.z > 0.0f};
#define AIM(LOBE, name, feature) \
  if (feature) aim_##name##_lobe(pbr, &draw, lobe == (uint)LOBE_##LOBE, &heading);
  PBR_LOBES(AIM)
#undef AIM

  const Scatter rough =
      scatter_toward(heading.direction, evaluate_pbr(pbr, heading.direction), heading.valid, pbr->eta);
  if (!HAS_CLEAR_WALLS) return rough;
  const Vec3 passed = scale(pbr->color, divide(pbr->transmitted, pbr->chances[LOBE_TRANSMISSION]));
  return choose_scatter(pbr->is_clear_wall & (lobe == (uint)LOBE_TRANSMISSION),
                        (Scatter){negate(pbr->facets.view), passed, 0.0f, 1.0f}, rough);
}
