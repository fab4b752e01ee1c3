// The lobes of PBR_LOBES. Each has two functions:
//
//   add_NAME_lobe(pbr, direction, sum)          adds its value, and its pdf times its chance
//   aim_NAME_lobe(pbr, draw, lanes, heading)    sets the direction in the lanes that have chosen it
#include "lobes/diffuse.cl"
#include "lobes/glossy.cl"
#include "lobes/pbr_layers.cl"
#include "lobes/rough_glass.cl"

// The random numbers, and the microfacet that the glossy lobes all sample in the same way.
typedef struct {
  Vec2 u;
  Float extra;
  Vec3 view, facet;  // in the basis of the chosen lobe
} LobeDraw;

// It starts as the view's mirror image in the facet.
typedef struct {
  Vec3 direction;
  Mask valid;
} Heading;

// This one evaluation also serves for what a thin wall transmits.
INLINE void add_specular_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  const Mask above = direction.z > 0.0f;
  const Vec3 raised = above_surface(direction);
  const Vec3 facet = unit(add(pbr->facets.view, raised));
  const Vec3 fresnel = add_scaled(pbr->head_on, pbr->grazing_rise, schlick_weight(dot3(raised, facet)));
  const Mask passes = HAS_TRANSMISSION ? pbr->thin_walled & !pbr->is_clear_wall : NO_LANES;
  const Response lobe =
      glossy_lobe(pbr->facets, raised, facet, choose(above, fresnel, scale(pbr->color, pbr->transmitted)),
                  above ? pbr->chances[LOBE_SPECULAR] : pbr->chances[LOBE_TRANSMISSION]);
  *sum = add_responses(*sum, choose_response(above | passes, lobe, no_response()));
}

INLINE void aim_specular_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {}

INLINE void add_diffuse_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  *sum = add_lobe(*sum, evaluate_diffuse(pbr->diffuse, direction), pbr->chances[LOBE_DIFFUSE]);
}

INLINE void aim_diffuse_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {
  heading->direction = choose(lanes, sample_cosine(draw->u), heading->direction);
  heading->valid |= lanes;
}

INLINE void add_transmission_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  const Mask solid = !pbr->thin_walled & (pbr->transmitted > 0.0f);
  if (!any_lane(solid)) return;
  const Response glass = evaluate_rough_glass(pbr->facets, pbr->color, pbr->eta, direction);
  const Response lobe = {scale(glass.value, pbr->transmitted), glass.pdf * pbr->chances[LOBE_TRANSMISSION]};
  *sum = choose_response(solid, add_responses(*sum, lobe), *sum);
}

// The extra number chooses between reflection and refraction.
INLINE void aim_transmission_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {
  if (!any_lane(lanes)) return;
  Mask refracts;
  const Vec3 through_solid = rough_glass_direction(draw->view, draw->facet, pbr->eta, draw->extra, &refracts);
  const Mask sheet = lanes & pbr->thin_walled, solid = lanes & !pbr->thin_walled;
  heading->direction.z = sheet ? -heading->direction.z : heading->direction.z;
  heading->direction = choose(solid, through_solid, heading->direction);
  heading->valid = (solid & refracts) ? heading->direction.z < 0.0f : heading->valid;
}

INLINE void add_coat_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  const Mask coated = (direction.z > 0.0f) & (pbr->coat > 0.0f);
  if (!any_lane(coated)) return;
  const Vec3 in_basis = into_basis(pbr->coat_basis, direction);
  const Response lobe = glossy_lobe(pbr->coat_facets, in_basis, unit(add(pbr->coat_facets.view, in_basis)),
                                    splat(pbr->coat), pbr->chances[LOBE_COAT]);
  *sum = choose_response(coated & (in_basis.z > 0.0f), add_responses(*sum, lobe), *sum);
}

INLINE void aim_coat_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {
  heading->direction = choose(lanes, out_of_basis(pbr->coat_basis, heading->direction), heading->direction);
  heading->valid &= !lanes | (heading->direction.z > 0.0f);
}

// It is brightest near the horizon, so it is sampled evenly over the hemisphere.
INLINE void add_sheen_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  const Mask lanes = (direction.z > 0.0f) & (pbr->chances[LOBE_SHEEN] > 0.0f);
  if (!any_lane(lanes)) return;
  const Float value = sheen_value(pbr->facets.view, pbr->sheen_shadowing, direction, pbr->sheen_alpha);
  const Response lobe = {scale(pbr->sheen, value), 0.5f / PI};
  *sum = choose_response(lanes, add_lobe(*sum, lobe, pbr->chances[LOBE_SHEEN]), *sum);
}

INLINE void aim_sheen_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {
  const Float cosine = 1.0f - draw->u.x, sine = safe_root(1.0f - square(cosine));
  const Vec2 around = unit_circle(draw->u.y);
  heading->direction = choose(lanes, vec3(sine * around.x, sine * around.y, cosine), heading->direction);
  heading->valid |= lanes;
}

INLINE void add_translucent_lobe(const Pbr* pbr, Vec3 direction, Response* sum) {
  *sum = add_lobe(*sum, evaluate_diffuse(pbr->translucent, negate(direction)), pbr->chances[LOBE_TRANSLUCENT]);
}

INLINE void aim_translucent_lobe(const Pbr* pbr, const LobeDraw* draw, Mask lanes, Heading* heading) {
  heading->direction = choose(lanes, negate(sample_cosine(draw->u)), heading->direction);
  heading->valid |= lanes;
}
