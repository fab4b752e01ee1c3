// Hair and grass: ribbons as strips, and other curves as thin tubes.
#include "formats/pbrt/meshes.h"

namespace raykiln::pbrt {
namespace {

using Bezier = std::array<Vec3, 4>;

std::vector<Bezier> spans_of(const Statement& shape) {
  const std::vector<Vec3f> points = points_of(shape, "P");
  const auto degree = size_t(shape.integer("degree", 3, 2, 3));
  const bool is_spline = shape.text("basis", "bezier") == "bspline";
  if (points.size() <= degree || (!is_spline && (points.size() - 1) % degree != 0))
    throw shape.error(points.size(), " points do not make a curve of degree ", degree);

  std::vector<Bezier> spans;
  for (size_t first = 0; first + degree < points.size(); first += is_spline ? 1 : degree) {
    const auto p = [&](size_t i) { return points[first + i].as<double>(); };
    if (degree == 2) {
      const Vec3 from = is_spline ? (p(0) + p(1)) / 2 : p(0), to = is_spline ? (p(1) + p(2)) / 2 : p(2);
      spans.push_back({from, (from + p(1) * 2) / 3, (p(1) * 2 + to) / 3, to});
    } else if (is_spline) {
      spans.push_back(
          {(p(0) + p(1) * 4 + p(2)) / 6, (p(1) * 2 + p(2)) / 3, (p(1) + p(2) * 2) / 3, (p(1) + p(2) * 4 + p(3)) / 6});
    } else {
      spans.push_back({p(0), p(1), p(2), p(3)});
    }
  }
  return spans;
}

Vec3 point_on(const Bezier& b, double t) {
  const double s = 1 - t;
  return b[0] * (s * s * s) + b[1] * (3 * s * s * t) + b[2] * (3 * s * t * t) + b[3] * (t * t * t);
}

// Enough for the chords to stay within a quarter of the width, up to a limit.
uint32_t chord_count(const Bezier& b, double width) {
  const double bend = std::max(length(b[0] - b[1] * 2 + b[2]), length(b[1] - b[2] * 2 + b[3]));
  return uint32_t(std::clamp(std::ceil(std::sqrt(3 * bend / width)), 1.0, 8.0));
}

// The part of `guide` that lies across the tangent, or else any direction that does.
Vec3 unit_across(Vec3 tangent, Vec3 guide) {
  for (const Vec3 candidate : {guide, Vec3{1, 0, 0}, Vec3{0, 1, 0}})
    if (const Vec3 across = candidate - tangent * dot(tangent, candidate); length(across) > 1e-3)
      return normalize(across);
  return {0, 0, 1};
}

}  // namespace

Mesh curve_mesh(Reading& reading, const Statement& shape) {
  shape.ignore({"splitdepth"});
  const std::vector<Bezier> spans = spans_of(shape);
  const double width = shape.number("width", 1), first_width = shape.number("width0", width),
               last_width = shape.number("width1", width);
  const std::string type = shape.text("type", "flat");
  const std::vector<Vec3f> normals = type == "ribbon" ? points_of(shape, "N") : std::vector<Vec3f>();
  if (type == "ribbon" && normals.size() != spans.size() + 1)
    throw shape.error("a ribbon of ", spans.size(), " spans needs ", spans.size() + 1, " normals");
  if (type != "ribbon") reading.warn(shape, "curves are drawn as tubes of a few sides");

  Mesh mesh;
  if (std::max(first_width, last_width) <= 0) return mesh;
  // Seen from all round, a tube is as wide as its perimeter over pi.
  const uint32_t sides = type == "ribbon" ? 1 : type == "cylinder" ? 6 : 3;
  const double radius_per_width = sides == 1 ? 0.5 : pi / (2 * sides * std::sin(pi / sides));
  Vec3 facing, tangent{0, 0, 1};
  for (size_t i = 0; i < spans.size(); i++) {
    const uint32_t chords = chord_count(spans[i], std::max(first_width, last_width));
    add_grid_triangles(mesh, mesh.positions.size(), sides, chords);
    for (uint32_t ring = 0; ring <= chords; ring++) {
      const double t = double(ring) / chords, along = (double(i) + t) / double(spans.size());
      const double radius = std::lerp(first_width, last_width, along) * radius_per_width;
      const Vec3 onward = normalize(point_on(spans[i], t + 1e-4) - point_on(spans[i], t - 1e-4));
      if (is_finite(onward)) tangent = onward;
      if (sides == 1) facing = normals[i].as<double>() * (1 - t) + normals[i + 1].as<double>() * t;
      facing = unit_across(tangent, facing);
      const Vec3 sideways = cross(tangent, facing);
      for (uint32_t side = 0; side <= sides; side++) {
        const double angle = 2 * pi * (side % sides) / sides;
        const Vec3 outward = facing * std::cos(angle) + sideways * std::sin(angle);
        const Vec3 offset = sides == 1 ? sideways * (2.0 * side - 1) : outward;
        mesh.positions.push_back((point_on(spans[i], t) + offset * radius).as<float>());
        mesh.normals.push_back(outward.as<float>());
        mesh.uvs[0].push_back(uv_from_bottom_left(along, double(side) / sides));
      }
    }
  }
  return mesh;
}

}  // namespace raykiln::pbrt
