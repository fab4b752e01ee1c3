// The inputs are three numbers, as for a distribution, then the fields of LobeCase. The table is that of albedos.
#include "lobes/faceted.cl"
#include "lobes/glass.cl"
#include "lobes/pbr.cl"
#include "lobes/principled.cl"

// clang-format off
enum Column {
  FLAGS = 3, COSINE, ROUGHNESS, STRETCH, METALLIC, TRANSMISSION, CLEARCOAT, CLEARCOAT_ROUGHNESS, SHEEN, IRIDESCENCE,
  DIFFUSE_TRANSMISSION, IOR, INSIDE, LAYER, SHEEN_LAYER, RED
};
// clang-format on

INLINE Vec3 view_in(const Probe* p) {
  const Float cosine = in(p, COSINE), sine = root(1.0f - square(cosine));
  return vec3(0.8f * sine, 0.6f * sine, cosine);
}

INLINE Mask flag_in(const Probe* p, uint flag) { return has_flag(truncate(in(p, FLAGS)), flag); }
INLINE Uint layer_in(const Probe* p, uint column) {
  return in(p, column) < 0.0f ? (Uint)NO_INDEX : truncate(in(p, column));
}

#define GRAIN \
  { 0.28f, 0.96f }

INLINE Pbr pbr_in(const Probe* p) {
  const PbrParameters parameters = {.color = in3(p, RED),
                                    .specular_color = splat(1.0f),
                                    .roughness = in(p, ROUGHNESS),
                                    .metallic = in(p, METALLIC),
                                    .transmission = in(p, TRANSMISSION),
                                    .specular = 1.0f,
                                    .ior = in(p, IOR),
                                    .clearcoat = in(p, CLEARCOAT),
                                    .clearcoat_roughness = in(p, CLEARCOAT_ROUGHNESS),
                                    .clearcoat_normal = vec3(0.0f, 0.0f, 1.0f),
                                    .anisotropy = in(p, STRETCH),
                                    .grain = GRAIN,
                                    .sheen_color = splat(in(p, SHEEN)),
                                    .diffuse_transmission_color = in3(p, RED),
                                    .sheen_roughness = in(p, ROUGHNESS),
                                    .diffuse_transmission = in(p, DIFFUSE_TRANSMISSION),
                                    .iridescence = in(p, IRIDESCENCE),
                                    .iridescence_ior = 1.8f,
                                    .iridescence_thickness = 350.0f,
                                    .thin_walled = flag_in(p, MATERIAL_THIN_WALLED),
                                    .outside = in(p, INSIDE) == 0.0f,
                                    .refraction_layer = layer_in(p, LAYER),
                                    .sheen_layer = layer_in(p, SHEEN_LAYER)};
  Pbr pbr;
  set_up_pbr(&pbr, p->table, &parameters, view_in(p));
  return pbr;
}

INLINE Faceted faceted_in(const Probe* p) {
  const FacetedParameters parameters = {.flags = truncate(in(p, FLAGS)),
                                        .color = in3(p, RED),
                                        .specular_color = splat(1.0f),
                                        .eta = splat(0.0f),
                                        .k = splat(1.0f),
                                        .ior = in(p, IOR),
                                        .roughness = in(p, ROUGHNESS),
                                        .roughness_across = in(p, ROUGHNESS) * (1.0f - in(p, STRETCH)),
                                        .grain = GRAIN,
                                        .outside = in(p, INSIDE) == 0.0f,
                                        .albedo_layer = layer_in(p, LAYER)};
  Faceted faceted;
  set_up_faceted(&faceted, p->table, &parameters, view_in(p));
  return faceted;
}

INLINE Principled principled_in(const Probe* p) {
  const PrincipledParameters parameters = {.color = in3(p, RED),
                                           .sheen_color = splat(in(p, SHEEN)),
                                           .roughness = in(p, ROUGHNESS),
                                           .anisotropy = in(p, STRETCH),
                                           .metallic = in(p, METALLIC),
                                           .transmission = in(p, TRANSMISSION),
                                           .ior = in(p, IOR),
                                           .clearcoat = in(p, CLEARCOAT),
                                           .clearcoat_roughness = in(p, CLEARCOAT_ROUGHNESS),
                                           .diffuse_transmission = in(p, DIFFUSE_TRANSMISSION),
                                           .grain = GRAIN,
                                           .thin_walled = flag_in(p, MATERIAL_THIN_WALLED),
                                           .inside = in(p, INSIDE) > 0.0f};
  Principled principled;
  set_up_principled(&principled, &parameters, view_in(p));
  return principled;
}

// Crossing a boundary scales radiance by 1 / eta^2, and leaves the energy as it is.
INLINE Float energy_of(Scatter scatter) { return scatter.weight.x * square(scatter.eta); }

#define ALBEDO_SAMPLES 16384

// NAME_albedo gives the share of red light that is scattered, in any direction. Its points are evenly spread in all
// three numbers at once (Roberts's R2), as two pairs of the sampler are not.
#define LOBE_PROBES(Type, name, sampled, evaluated)                                                                    \
  PROBE(name##_sampled) {                                                                                              \
    const Type material = name##_in(p);                                                                                \
    const Vec2 u = in2(p, 0);                                                                                          \
    const Float extra = in(p, 2);                                                                                      \
    const Scatter scatter = sampled;                                                                                   \
    out_sample(p, scatter.direction, scatter.pdf > 0.0f & largest(scatter.weight) > 0.0f ? scatter.pdf : (Float)0.0f); \
  }                                                                                                                    \
  PROBE(name##_evaluated) {                                                                                            \
    const Type material = name##_in(p);                                                                                \
    const Vec3 direction = in3(p, 0);                                                                                  \
    const Response response = evaluated;                                                                               \
    out(p, 0, largest(response.value) > 0.0f ? response.pdf : (Float)0.0f);                                            \
  }                                                                                                                    \
  PROBE(name##_albedo) {                                                                                               \
    const Type material = name##_in(p);                                                                                \
    Float sum = 0.0f;                                                                                                  \
    for (uint i = 0; i < ALBEDO_SAMPLES; i++) {                                                                        \
      const Vec2 u = {(i + 0.5f) / ALBEDO_SAMPLES, unit_interval(i * 0xc13fa9a9u + 0x80000000u)};                      \
      const Float extra = unit_interval(i * 0x91e10da5u + 0x80000000u);                                                \
      sum += energy_of(sampled);                                                                                       \
    }                                                                                                                  \
    out(p, 0, sum / ALBEDO_SAMPLES);                                                                                   \
  }

LOBE_PROBES(Pbr, pbr, sample_pbr(&material, u, extra), evaluate_pbr(&material, direction))
LOBE_PROBES(Faceted, faceted, sample_faceted(&material, p->table, u, extra),
            evaluate_faceted(&material, p->table, direction))
LOBE_PROBES(Principled, principled, sample_principled(&material, u, extra), evaluate_principled(&material, direction))

// The first input chooses between reflection and refraction. Gives the direction and the energy.
PROBE(smooth_glass) {
  const Scatter scatter = sample_glass(in3(p, RED), in(p, IOR), view_in(p), in(p, 0));
  out_sample(p, scatter.direction, energy_of(scatter));
}

// Cosine, eta, k.
PROBE(metal_fresnel) { out(p, 0, conductor_fresnel(in(p, 0), splat(in(p, 1)), splat(in(p, 2))).x); }

// Nanometres, for a film of index 1.25 on glass of index 1.5625, seen head-on.
PROBE(film_color) {
  const ThinFilm film = thin_film(1.0f, 1.25f, in(p, 0));
  out_sample(p, film_reflectance(&film, splat(head_on_reflectance(1.5625f))), 0.0f);
}
