// The inputs are three numbers, as for a distribution, then the fields of PbrCase. The table is that of albedos.
#include "lobes/glass.cl"
#include "lobes/pbr.cl"

INLINE Vec3 view_in(const Probe* p) {
  const Float cosine = in(p, 3), sine = root(1.0f - square(cosine));
  return vec3(0.8f * sine, 0.6f * sine, cosine);
}

INLINE Pbr pbr_in(const Probe* p) {
  const PbrParameters parameters = {.color = in3(p, 13),
                                    .specular_color = splat(1.0f),
                                    .roughness = in(p, 4),
                                    .metallic = in(p, 5),
                                    .transmission = in(p, 6),
                                    .specular = 1.0f,
                                    .ior = in(p, 9),
                                    .clearcoat = in(p, 7),
                                    .clearcoat_roughness = in(p, 8),
                                    .clearcoat_normal = vec3(0.0f, 0.0f, 1.0f),
                                    .thin_walled = in(p, 10) > 0.0f,
                                    .outside = in(p, 11) == 0.0f,
                                    .refraction_layer = in(p, 12) < 0.0f ? (Uint)NO_INDEX : truncate(in(p, 12))};
  return pbr_seen_from(p->table, &parameters, view_in(p));
}

PROBE(pbr_sampled) {
  const Pbr pbr = pbr_in(p);
  const Scatter scatter = sample_pbr(&pbr, in2(p, 0), in(p, 2));
  out_sample(p, scatter.direction, largest(scatter.weight) > 0.0f ? scatter.pdf : (Float)0.0f);
}

PROBE(pbr_evaluated) {
  const Pbr pbr = pbr_in(p);
  out(p, 0, evaluate_pbr(&pbr, in3(p, 0)).pdf);
}

// Crossing a boundary scales radiance by 1 / eta^2, and leaves the energy as it is.
INLINE Float energy_of(Scatter scatter) { return scatter.weight.x * square(scatter.eta); }

// The share of red light that is scattered, in any direction.
PROBE(pbr_albedo) {
  const uint count = 16384;
  const Pbr pbr = pbr_in(p);
  Float sum = 0.0f;
  for (uint i = 0; i < count; i++) {
    // Evenly spread in all three numbers at once (Roberts's R2), as two pairs of the sampler are not.
    const Vec2 u = {(i + 0.5f) / count, unit_interval(i * 0xc13fa9a9u + 0x80000000u)};
    sum += energy_of(sample_pbr(&pbr, u, unit_interval(i * 0x91e10da5u + 0x80000000u)));
  }
  out(p, 0, sum / count);
}

// The first input chooses between reflection and refraction. Gives the direction and the energy.
PROBE(smooth_glass) {
  const Scatter scatter = sample_glass(in3(p, 13), in(p, 9), view_in(p), in(p, 0));
  out_sample(p, scatter.direction, energy_of(scatter));
}
