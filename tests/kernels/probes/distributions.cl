// NAME_sampled takes three random numbers and NAME_evaluated a direction. The distribution's parameters follow.
#include "lights/emitter_tree.cl"
#include "math/distributions/cosine.cl"
#include "math/distributions/facets.cl"
#include "math/distributions/lat_long.cl"
#include "math/distributions/parallelogram.cl"
#include "math/distributions/sphere_cap.cl"

// Normal.
INLINE AxisBasis basis_in(const Probe* p) { return basis_about(unit(in3(p, 3))); }
PROBE(cosine_sampled) {
  const Vec3 direction = sample_cosine(in2(p, 0));
  out_sample(p, out_of_basis(basis_in(p), direction), cosine_pdf(direction));
}
PROBE(cosine_evaluated) { out(p, 0, cosine_pdf(into_basis(basis_in(p), in3(p, 0)))); }

// Axis, height.
INLINE Cone cone_in(const Probe* p) { return (Cone){unit(in3(p, 3)), in(p, 6)}; }
PROBE(cone_sampled) { out_sample(p, sample_cone(cone_in(p), in2(p, 0)), cone_density(cone_in(p))); }
PROBE(cone_evaluated) { out(p, 0, cone_pdf(cone_in(p), in3(p, 0))); }

// The cap's axis and height, centre, radius.
INLINE SphereCap cap_in(const Probe* p) { return sphere_cap(in3(p, 7), in(p, 10), cone_in(p)); }
// By area the pdf has a pole at the silhouette, which the host's grid cannot integrate. So both probes leave that rim
// out.
INLINE Float off_the_rim(SphereCap sphere, Vec3 direction, Float pdf) {
  const Mask on_rim = !cone_contains((Cone){sphere.view.axis, 0.95f * sphere.view.height}, direction);
  return (sphere.by_area & sphere.outside & on_rim) ? (Float)0.0f : pdf;
}
PROBE(cap_sampled) {
  const Target target = sample_sphere_cap(cap_in(p), in2(p, 0));
  out_sample(p, target.direction, off_the_rim(cap_in(p), target.direction, target.pdf));
}
PROBE(cap_evaluated) {
  const SphereCap sphere = cap_in(p);
  const Vec3 direction = in3(p, 0);
  const Float middle = dot3(sphere.to_center, direction);
  const Float half_chord = root(square(middle) + square(sphere.radius) - length_squared(sphere.to_center));
  const Float distance = middle > half_chord ? middle - half_chord : middle + half_chord;
  const Vec3 normal = unit(sub(scale(direction, distance), sphere.to_center));
  const Float pdf = sphere_cap_pdf(sphere, (Target){direction, distance, 0.0f}, normal);
  out(p, 0, distance > 0.0f ? off_the_rim(sphere, direction, pdf) : (Float)0.0f);
}
PROBE(cap_mode) { out(p, 0, to_float(count_if(cap_in(p).by_area))); }

// Corner, edge, edge.
INLINE Parallelogram parallelogram_in(const Probe* p) { return (Parallelogram){in3(p, 3), in3(p, 6), in3(p, 9)}; }
PROBE(parallelogram_sampled) {
  const Target target = sample_parallelogram(parallelogram_in(p), in2(p, 0));
  out_sample(p, target.direction, target.pdf);
}
PROBE(parallelogram_evaluated) {
  const Parallelogram shape = parallelogram_in(p);
  const Vec3 direction = in3(p, 0), normal = cross3(shape.edge_u, shape.edge_v);
  const Float distance = dot3(shape.to_corner, normal) / dot3(direction, normal);
  const Vec3 offset = scale(sub(scale(direction, distance), shape.to_corner), 1.0f / length_squared(normal));
  const Float u = dot3(cross3(offset, shape.edge_v), normal), v = dot3(cross3(shape.edge_u, offset), normal);
  const Mask hits = (distance > 0.0f) & (u == saturate(u)) & (v == saturate(v));
  out(p, 0, hits ? parallelogram_pdf(shape, (Target){direction, distance, 0.0f}) : (Float)0.0f);
}

// View, roughness.
INLINE Facets ggx_in(const Probe* p) { return facets_seen_from(unit(in3(p, 3)), even_finish(in(p, 6))); }
PROBE(ggx_sampled) {
  const Vec3 normal = sample_facet(ggx_in(p), in2(p, 0));
  out_sample(p, normal, facet_pdf(ggx_in(p), normal));
}
PROBE(ggx_evaluated) { out(p, 0, facet_pdf(ggx_in(p), in3(p, 0))); }

// A normal, whose basis turns the map, then its columns and rows. The table is its CDF.
INLINE LatLong map_in(const Probe* p) { return (LatLong){p->table, p->constants[3], p->constants[4]}; }
PROBE(lat_long_sampled) {
  const Target target = sample_lat_long(map_in(p), in2(p, 0));
  out_sample(p, out_of_basis(basis_in(p), target.direction), target.pdf);
}
PROBE(lat_long_evaluated) { out(p, 0, lat_long_pdf(map_in(p), lat_long_position(into_basis(basis_in(p), in3(p, 0))))); }

// A random number or a light, then the point that is lit. The table holds the nodes.
PROBE(light_chosen) {
  Float u = in(p, 0);
  const LightChoice choice = descend_light_tree(p->table, 0, in3(p, 1), &u, 0, ALL_LANES);
  out(p, 0, to_float(choice.light));
  out(p, 1, choice.probability);
}
PROBE(light_chance) {
  out(p, 0, descend_light_tree(p->table, 0, in3(p, 1), 0, truncate(in(p, 0)), ALL_LANES).probability);
}

// The same, and then the number of emitters.
INLINE EmitterTree emitter_tree_in(const Probe* p) { return (EmitterTree){0, 0, truncate(in(p, 4))}; }
PROBE(emitter_chosen) {
  Draw draw = {in(p, 0), 1.0f, as_Uint(in(p, 0))};
  const LightChoice choice = descend_emitter_tree(p->table, emitter_tree_in(p), in3(p, 1), &draw, 0, ALL_LANES);
  out(p, 0, to_float(choice.light));
  out(p, 1, choice.probability);
}
PROBE(emitter_chance) {
  const Uint wanted = truncate(in(p, 0));
  out(p, 0, descend_emitter_tree(p->table, emitter_tree_in(p), in3(p, 1), 0, wanted, ALL_LANES).probability);
}
