// Disney's material (Burley 2012 and 2015), solid or thin, with the weights that Mitsuba gives its lobes. It is made
// to be easy to use, and does not keep energy.
#include "lobes/diffuse.cl"
#include "lobes/glossy.cl"
#include "lobes/lobe_choice.cl"
#include "lobes/rough_glass.cl"

enum PrincipledLobe { DISNEY_SPECULAR, DISNEY_DIFFUSE, DISNEY_CLEAR, DISNEY_TRANSLUCENT, DISNEY_COAT, DISNEY_LOBES };

typedef struct {
  Vec3 color, sheen_color;
  Float roughness, anisotropy, metallic, transmission, ior, specular_tint, sheen_tint, flatness;
  Float clearcoat, clearcoat_roughness, diffuse_transmission;
  Vec2 grain;
  Mask thin_walled, inside;
} PrincipledParameters;

typedef struct {
  Facets facets, clear_facets;
  Mask thin_walled;
  Float eta;
  // The specular lobe reflects this share of the exact Fresnel factor, plus one of Schlick's kind.
  Float exact_share, grazing;
  Vec3 head_on;
  Vec3 clear, diffuse, sheen, translucent;
  Float roughness, flatness, coat, coat_alpha_squared;
  Float chances[DISNEY_LOBES];
} Principled;

INLINE Facets disney_facets(const PrincipledParameters* p, Vec3 view, Float roughness) {
  const Float aspect = root(1.0f - 0.9f * saturate(p->anisotropy)), alpha = square(roughness);
  return facets_seen_from(view, (Finish){maximum(divide(alpha, aspect), MIN_ALPHA), maximum(alpha * aspect, MIN_ALPHA),
                                         p->grain, NO_LANES});
}

// Schlick's approximation holds for the angle on the thinner side.
INLINE Float disney_schlick(Float cosine, Float eta, Fresnel fresnel) {
  return schlick_weight(eta > 1.0f ? cosine : fresnel.refracted_cosine);
}

OUT_OF_LINE void set_up_principled(Principled* d, const PrincipledParameters* p, Vec3 view) {
  const Mask thin = p->thin_walled;
  const Float ior = bends_light(p->ior) ? p->ior : (Float)1.002f, front = p->inside ? (Float)0.0f : (Float)1.0f;
  d->facets = disney_facets(p, view, p->roughness);
  d->clear_facets = disney_facets(p, view, p->roughness * (thin ? 0.65f * ior - 0.35f : (Float)1.0f));
  d->thin_walled = thin;
  d->eta = p->inside ? divide(1.0f, ior) : ior;
  d->roughness = p->roughness;
  d->flatness = p->flatness;
  d->coat = thin ? (Float)0.0f : 0.25f * front * p->clearcoat;
  d->coat_alpha_squared = square(lerp(0.001f, 0.1f, saturate(p->clearcoat_roughness)));
  const Float luminance = dot3(p->color, vec3(0.212671f, 0.71516f, 0.072169f));
  const Vec3 hue = choose(luminance > 0.0f, scale(p->color, divide(1.0f, luminance)), splat(1.0f));
  const Float metal = thin ? (Float)0.0f : p->metallic, clear = (1.0f - metal) * p->transmission;
  const Float glossy = thin ? clear : 1.0f - metal, tinted = front * glossy * p->specular_tint;
  d->exact_share = p->inside ? clear : glossy - tinted;
  d->head_on = add_scaled(scale(p->color, front * metal), hue, tinted * head_on_reflectance(ior));
  d->grazing = front * metal + tinted;

  const Vec3 half_way = vec3(safe_root(p->color.x), safe_root(p->color.y), safe_root(p->color.z));
  d->clear = scale(choose(thin, p->color, half_way), clear);
  const Float matt = front * (1.0f - metal - clear), through = thin ? matt * p->diffuse_transmission : (Float)0.0f;
  d->diffuse = scale(p->color, matt - through);
  d->translucent = scale(p->color, through);
  d->sheen = scale(mul(p->sheen_color, lerp3(splat(1.0f), hue, p->sheen_tint)),
                   thin ? matt - through : front * (1.0f - metal));

  // A rough surface reflects at more angles than the view's own, so no lobe's chance goes down to 0.
  const Fresnel fresnel = dielectric_fresnel(view.z, d->eta);
  const Float rise = maximum(disney_schlick(view.z, d->eta, fresnel), 0.02f);
  const Float beside_glass = thin ? d->exact_share : maximum(d->exact_share - clear, 0.0f);
  d->chances[DISNEY_SPECULAR] =
      beside_glass * maximum(fresnel.reflectance, 0.02f) + lerp(average(d->head_on), d->grazing, rise);
  d->chances[DISNEY_DIFFUSE] = average(d->diffuse) + 0.1f * average(d->sheen);
  d->chances[DISNEY_CLEAR] = thin ? average(d->clear) : clear;
  d->chances[DISNEY_TRANSLUCENT] = average(d->translucent);
  d->chances[DISNEY_COAT] = d->coat * lerp(0.1f, 1.0f, rise);
  normalise_chances(d->chances, DISNEY_LOBES);
}

// Lambert's, darker at grazing angles and brighter back toward the light; flat, it stands for scattering inside.
INLINE Response disney_diffuse(const Principled* d, Vec3 direction, Float facet_cosine) {
  const Float view_z = d->facets.view.z, a = schlick_weight(view_z), b = schlick_weight(direction.z);
  const Float retro = 2.0f * d->roughness * square(facet_cosine);
  const Float plain = (1.0f - 0.5f * a) * (1.0f - 0.5f * b) + retro * (a + b + a * b * (retro - 1.0f));
  const Float edges = lerp(1.0f, 0.5f * retro, a) * lerp(1.0f, 0.5f * retro, b);
  const Float flattened = 1.25f * (edges * (divide(1.0f, view_z + direction.z) - 0.5f) + 0.5f);
  const Vec3 color = scale(d->diffuse, lerp(plain, flattened, d->flatness));
  return evaluate_diffuse(add_scaled(color, d->sheen, PI * schlick_weight(facet_cosine)), direction);
}

// Berry's long-tailed facets, which are masked as GGX's of a fixed roughness.
INLINE Response disney_coat(const Principled* d, Vec3 direction, Vec3 facet, Float schlick) {
  const Float a = d->coat_alpha_squared, sine_squared = square(facet.x) + square(facet.y);
  const Float density = divide(a - 1.0f, PI * logarithm(a) * (sine_squared + a * square(facet.z)));
  const Facets masks = facets_seen_from(d->facets.view, even_finish(0.5f));
  const Float masking = facets_masking(masks, masks.view) * facets_masking(masks, direction);
  return (Response){splat(d->coat * lerp(0.04f, 1.0f, schlick) * density * masking * direction.z),
                    divide(density * facet.z, 4.0f * dot3(direction, facet))};
}

INLINE Vec3 sample_coat_facet(const Principled* d, Vec2 u) {
  const Float a = d->coat_alpha_squared;
  const Float sine_squared = saturate(divide(to_the_power(a, 1.0f - u.x) - a, 1.0f - a)), sine = root(sine_squared);
  const Vec2 around = unit_circle(u.y);
  return vec3(sine * around.x, sine * around.y, root(1.0f - sine_squared));
}

OUT_OF_LINE Response evaluate_principled(const Principled* d, Vec3 direction) {
  const Vec3 raised = above_surface(direction), facet = unit(add(d->facets.view, raised));
  const Float cosine = dot3(raised, facet);
  const Fresnel fresnel = dielectric_fresnel(cosine, d->eta);
  const Float schlick = disney_schlick(cosine, d->eta, fresnel);
  const Vec3 tint = add(splat(d->exact_share * fresnel.reflectance), lerp3(d->head_on, splat(d->grazing), schlick));
  Response above = glossy_lobe(d->facets, raised, facet, tint, d->chances[DISNEY_SPECULAR]);
  above = add_lobe(above, disney_diffuse(d, raised, cosine), d->chances[DISNEY_DIFFUSE]);
  if (any_lane(d->coat > 0.0f))
    above = add_lobe(above, disney_coat(d, raised, facet, schlick), d->chances[DISNEY_COAT]);

  Response below = add_lobe(no_response(), evaluate_diffuse(d->translucent, raised), d->chances[DISNEY_TRANSLUCENT]);
  const Float clear_chance = d->chances[DISNEY_CLEAR];
  if (any_lane(d->thin_walled & (clear_chance > 0.0f))) {
    const Vec3 passed = scale(d->clear, dot3(direction, facet) < 0.0f ? 1.0f - fresnel.reflectance : (Float)0.0f);
    below = add_responses(below, glossy_lobe(d->clear_facets, raised, facet, passed, clear_chance));
  }
  const Mask solid = !d->thin_walled & (clear_chance > 0.0f);
  if (any_lane(solid)) {
    const Response glass = evaluate_rough_glass(d->facets, d->clear, d->eta, direction);
    below = choose_response(solid, add_lobe(no_response(), glass, clear_chance), below);
    above.pdf += solid ? glass.pdf * clear_chance : (Float)0.0f;  // its value is part of the specular lobe's
  }
  below = choose_response(solid | d->thin_walled, below, no_response());
  return choose_response(direction.z > 0.0f, above, below);
}

OUT_OF_LINE Scatter sample_principled(const Principled* d, Vec2 u, Float extra) {
  const Uint lobe = choose_lobe(d->chances, DISNEY_LOBES, &u.x);
  const Mask clear = lobe == (uint)DISNEY_CLEAR, translucent = lobe == (uint)DISNEY_TRANSLUCENT;
  Facets facets = d->facets;
  facets.finish = choose_finish(clear, d->clear_facets.finish, facets.finish);
  Vec3 facet = sample_facet(facets, u);
  if (any_lane(lobe == (uint)DISNEY_COAT)) facet = choose(lobe == (uint)DISNEY_COAT, sample_coat_facet(d, u), facet);

  Mask crosses;
  const Float refraction_choice = (clear & !d->thin_walled) ? extra : (Float)(-1.0f);
  Vec3 direction = rough_glass_direction(facets.view, facet, d->eta, refraction_choice, &crosses);
  direction = choose((lobe == (uint)DISNEY_DIFFUSE) | translucent, sample_cosine(u), direction);
  const Mask valid = crosses ? direction.z < 0.0f : direction.z > 0.0f;
  direction.z = (translucent | (clear & d->thin_walled)) ? -direction.z : direction.z;
  return scatter_toward(direction, evaluate_principled(d, direction), valid, d->thin_walled ? (Float)1.0f : d->eta);
}
