#include "math/sampler.cl"

PROBE(circle) {
  const Vec2 point = unit_circle(in(p, 0));
  out(p, 0, point.x);
  out(p, 1, point.y);
}

PROBE(angle) { out(p, 0, turns_of(in(p, 0), in(p, 1))); }

PROBE(natural_log) { out(p, 0, logarithm(in(p, 0))); }

PROBE(natural_exp) { out(p, 0, exponential(in(p, 0))); }

// The error of a basis about the input: how far it is from orthonormal and right-handed.
PROBE(basis_error) {
  const AxisBasis about = basis_about(in3(p, 0));
  const Basis basis = {out_of_basis(about, vec3(1.0f, 0.0f, 0.0f)), out_of_basis(about, vec3(0.0f, 1.0f, 0.0f)),
                       about.z};
  const Vec3 products = vec3(dot3(basis.x, basis.y), length_squared(basis.x) - 1.0f, length_squared(basis.y) - 1.0f);
  out(p, 0, sum_of_magnitudes(products) + sum_of_magnitudes(sub(cross3(basis.x, basis.y), basis.z)));
}

// Pixel, sample, vertex: the points of two dimensions.
PROBE(random_points) {
  const Sampler sampler = {pixel_key(truncate(in(p, 0)), 0), truncate(in(p, 1))};
  const Vec2 first = sample_2d(sampler, truncate(in(p, 2)), DIMENSION_SCATTER);
  const Vec2 second = sample_2d(sampler, truncate(in(p, 2)), DIMENSION_LIGHT);
  out_sample(p, vec3(first.x, first.y, second.x), second.y);
}
