#include "formats/imported/shapes.h"

#include <set>

#include "formats/imported/patch.h"

namespace raykiln {
namespace {

// With smooth normals, a circle of this many chords is right to 0.03 % of its radius.
constexpr uint32_t chords_per_turn = 128, rings_per_disc = 32;

uint32_t chords_for(double angle) {
  return uint32_t(std::clamp(std::ceil(angle / (2 * pi) * chords_per_turn), 1., 1e3));
}

// raykiln's own shapes have their own UVs and tangents, so they serve only where those do not show.
bool shows_mapping(const Scene& scene, uint32_t index) {
  std::set<uint32_t> waiting{index};  // parts come before their mix, so each is met once
  while (!waiting.empty()) {
    const Material& material = scene.materials[waiting.extract(std::prev(waiting.end())).value()];
    if (material.has_textures() || material.is_anisotropic()) return true;
    if (material.type == MaterialType::mix) waiting.insert(material.parts.begin(), material.parts.end());
  }
  return false;
}

Side other_side(Side side) { return side == Side::front ? Side::back : side == Side::back ? Side::front : side; }

// The material for a sphere or a cylinder, whose front is always outside. None where only a mesh can turn inside out.
std::optional<uint32_t> material_seen_from_outside(Scene& scene, const ShapePlacement& placement) {
  if (!placement.flips_faces) return placement.material;
  Material turned = scene.materials[placement.material];
  if (turned.type == MaterialType::mix || (turned.transmits() && !turned.thin_walled)) return std::nullopt;
  if (turned.scattering_side == Side::both && turned.emitting_side == Side::both && !turned.states_media())
    return placement.material;
  if (turned.states_media()) std::swap(turned.medium, turned.outer_medium);
  turned.scattering_side = other_side(turned.scattering_side);
  turned.emitting_side = other_side(turned.emitting_side);
  scene.materials.push_back(std::move(turned));
  return uint32_t(scene.materials.size() - 1);
}

// Files give their matrices to about six digits.
constexpr double matrix_tolerance = 1e-4;

bool are_perpendicular(Vec3 a, Vec3 b) { return std::abs(dot(a, b)) <= matrix_tolerance * length(a) * length(b); }

bool span_a_circle(Vec3 a, Vec3 b) {
  return are_perpendicular(a, b) && std::abs(length(a) - length(b)) <= matrix_tolerance * length(a);
}

bool has_volume(const Transform& transform) {
  return std::isnormal(transform.determinant()) && is_finite(transform.origin);
}

// A flat shape has no use for the depth of its transform, which may even be 0.
Transform with_unit_depth(Transform transform) {
  transform.z = normalize(transform.normal({0, 0, 1}));
  return transform;
}

Vec3 outward_at(double angle) { return {std::cos(angle), std::sin(angle), 0}; }
Vec3 onward_at(double angle) { return {-std::sin(angle), std::cos(angle), 0}; }

// On the axis there is no way round, but its direction still counts.
constexpr double least_radius = 1e-9;

}  // namespace

void add_shape(Scene& scene, const SpherePart& sphere, const ShapePlacement& placement) {
  const Transform t = placement.to_world * scaling(Vec3::all(sphere.radius));
  const auto polar_angle = [&](double z) { return std::acos(std::clamp(z / sphere.radius, -1.0, 1.0)); };
  const double top = polar_angle(sphere.z_max), span = polar_angle(sphere.z_min) - top, sweep = radians(sphere.sweep);
  if (!has_volume(t) || span == 0 || sweep <= 0) return;

  const bool is_whole = sphere.z_min <= -sphere.radius && sphere.z_max >= sphere.radius && sphere.sweep >= 360;
  const bool is_round = span_a_circle(t.x, t.y) && span_a_circle(t.y, t.z) && span_a_circle(t.z, t.x);
  if (is_whole && is_round && !shows_mapping(scene, placement.material))
    if (const auto material = material_seen_from_outside(scene, placement))
      return scene.spheres.push_back({t.origin, length(t.x), *material});

  const auto point_at = [&](double u, double v) -> PatchPoint {
    const double polar = top + v * span, sine = std::max(std::sin(polar), least_radius);
    const Vec3 outward = outward_at(u * sweep), up{0, 0, 1}, normal = outward * sine + up * std::cos(polar);
    return {normal, normal, onward_at(u * sweep) * (sine * sweep), (outward * std::cos(polar) - up * sine) * span};
  };
  add_patch(scene, {chords_for(sweep), chords_for(std::abs(span)), point_at}, t, placement);
}

void add_shape(Scene& scene, const DiscPart& disc, const ShapePlacement& placement) {
  const Transform t =
      with_unit_depth(placement.to_world * translation({0, 0, disc.height}) * scaling({disc.radius, disc.radius, 1}));
  const double width = 1 - disc.inner_radius / disc.radius, sweep = radians(disc.sweep);
  if (!has_volume(t) || width <= 0 || sweep <= 0) return;

  const bool needs_mapping = shows_mapping(scene, placement.material);
  if (disc.inner_radius == 0 && disc.sweep >= 360 && span_a_circle(t.x, t.y) && !needs_mapping)
    return scene.discs.push_back({t.origin, placement.flips_faces ? -t.z : t.z, length(t.x), placement.material});

  const auto point_at = [&](double u, double v) -> PatchPoint {
    const double radius = std::max(1 - v * width, least_radius);
    const Vec3 outward = outward_at(u * sweep);
    return {outward * radius, {0, 0, 1}, onward_at(u * sweep) * (radius * sweep), outward * -width};
  };
  add_patch(scene, {chords_for(sweep), needs_mapping ? rings_per_disc : 1, point_at}, t, placement);
}

void add_shape(Scene& scene, const TubePart& tube, const ShapePlacement& placement) {
  const Transform t = placement.to_world * translation({0, 0, tube.z_min}) *
                      scaling({tube.radius, tube.radius, tube.z_max - tube.z_min});
  const double sweep = radians(tube.sweep);
  if (!has_volume(t) || sweep <= 0) return;

  const bool is_round = span_a_circle(t.x, t.y) && are_perpendicular(t.x, t.z) && are_perpendicular(t.y, t.z);
  if (tube.sweep >= 360 && is_round && !shows_mapping(scene, placement.material))
    if (const auto material = material_seen_from_outside(scene, placement))
      return scene.cylinders.push_back({t.origin, t.origin + t.z, length(t.x), CylinderEnds::open, *material});

  const auto point_at = [&](double u, double v) -> PatchPoint {
    const Vec3 outward = outward_at(u * sweep), up{0, 0, 1};
    return {outward + up * v, outward, onward_at(u * sweep) * sweep, up};
  };
  add_patch(scene, {chords_for(sweep), 1, point_at}, t, placement);
}

void add_shape(Scene& scene, Rectangle /*rectangle*/, const ShapePlacement& placement) {
  const Transform t = with_unit_depth(placement.to_world);
  if (!has_volume(t)) return;

  if (!shows_mapping(scene, placement.material)) {
    const Vec3 across = (t.determinant() < 0) == placement.flips_faces ? t.y : -t.y;
    return scene.quads.push_back({t.origin - t.x - across, t.x * 2, across * 2, placement.material});
  }
  const auto point_at = [](double u, double v) -> PatchPoint {
    return {{2 * u - 1, 2 * v - 1, 0}, {0, 0, 1}, {2, 0, 0}, {0, 2, 0}};
  };
  add_patch(scene, {1, 1, point_at}, t, placement);
}

}  // namespace raykiln
