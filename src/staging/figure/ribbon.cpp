#include "staging/figure/ribbon.h"

namespace raykiln {
namespace {

constexpr uint32_t quadrant_corners = 3, ring_corners = 4 * quadrant_corners;

struct Ring {
  Vec3f center, tangent, side;
  Section section;
  Color color;
};

template <class Value, class Share>
Value blend(Value from, Value to, Share share) {
  return from + (to - from) * share;
}

// On the cubic of Hermite. Its side is that of the ring before it, turned as little as can be.
Ring ring_between(const Knot& from, const Knot& to, float t, const Ring* before) {
  const Vec3f gap = to.position - from.position;
  const Vec3f second = gap * 3 - from.velocity * 2 - to.velocity, third = from.velocity + to.velocity - gap * 2;
  const Vec3f velocity = from.velocity + (second * 2 + third * (3 * t)) * t;
  Ring ring{from.position + (from.velocity + (second + third * t) * t) * t,
            length(velocity) > 1e-6F ? normalize(velocity) : Vec3f{0, 0, 1}};
  ring.side =
      (before != nullptr ? unit_across(before->side, ring.tangent) : std::nullopt).value_or(any_across(ring.tangent));
  const float eased = t * t * (3 - 2 * t);
  const float width = from.barb_width ? blend(*from.barb_width, to.section.width, t)
                                      : blend(from.section.width, to.section.width, eased);
  const float share = from.barb_width ? square(square(t)) : eased;
  ring.section = {width, blend(from.section.thickness, to.section.thickness, share),
                  blend(from.section.boxiness, to.section.boxiness, share)};
  ring.color = t < 0.5F || from.barb_width ? from.color : to.color;
  return ring;
}

// Turns the rings about the curve, by the least that brings each knot's to its side.
void twist_rings(std::vector<Ring>& rings, const std::vector<Knot>& knots, size_t rings_per_knot) {
  std::vector<float> angles;
  for (size_t i = 0; i < knots.size(); i++) {
    const Ring& ring = rings[i * rings_per_knot];
    const float before = angles.empty() ? 0 : angles.back();
    const auto& side = knots[i].side;
    const float wanted = side ? std::atan2(dot(*side, cross(ring.tangent, ring.side)), dot(*side, ring.side)) : before;
    angles.push_back(before + std::remainder(wanted - before, float(pi)));
    if (i > 0 && !knots[i - 1].side) angles[i - 1] = i > 1 && knots[i - 2].side ? angles[i - 1] : angles[i];
  }
  for (size_t i = 0; i < rings.size(); i++) {
    const size_t knot = std::min(i / rings_per_knot, knots.size() - 2);
    const float angle = blend(angles[knot], angles[knot + 1], float(i - knot * rings_per_knot) / float(rings_per_knot));
    rings[i].side = rings[i].side * std::cos(angle) + cross(rings[i].tangent, rings[i].side) * std::sin(angle);
  }
}

// A point of a section of unit width and thickness, and its normal, in the first quadrant.
std::array<float, 4> section_point(const Section& section, uint32_t corner) {
  const float angle = float(pi / 2) * (float(corner) + 0.5F) / quadrant_corners, cosine = std::cos(angle),
              sine = std::sin(angle);
  const float slant = std::hypot(cosine * section.thickness, sine * section.width);
  const std::array round{cosine * section.width, sine * section.thickness, cosine * section.thickness / slant,
                         sine * section.width / slant};
  const float bevel = 0.5F * std::min(section.width, section.thickness),
              turn = float(pi / 2) * float(corner) / (quadrant_corners - 1);
  const std::array boxy{section.width - bevel * (1 - std::cos(turn)), section.thickness - bevel * (1 - std::sin(turn)),
                        std::cos(turn), std::sin(turn)};
  std::array<float, 4> point{};
  for (size_t i = 0; i < 4; i++) point[i] = blend(round[i], boxy[i], section.boxiness);
  return point;
}

// With a `facing`, it is the rim of a flat step rather than part of the skin.
void add_ring(Mesh& mesh, const Ring& ring, bool joins_last, std::optional<Vec3f> facing = {}) {
  const auto first = uint32_t(mesh.positions.size());
  const Vec3f up = cross(ring.tangent, ring.side);
  std::array<std::array<float, 4>, quadrant_corners> points{};
  for (uint32_t i = 0; i < quadrant_corners; i++) points[i] = section_point(ring.section, i);
  for (uint32_t i = 0; i < ring_corners; i++) {
    const uint32_t quadrant = i / quadrant_corners, next = (i + 1) % ring_corners;
    const auto [x, y, normal_x, normal_y] =
        points[quadrant % 2 == 0 ? i % quadrant_corners : quadrant_corners - 1 - i % quadrant_corners];
    const Vec3f across = quadrant == 0 || quadrant == 3 ? ring.side : -ring.side, above = quadrant < 2 ? up : -up;
    mesh.positions.push_back(ring.center + across * x + above * y);
    mesh.normals.push_back(facing.value_or(normalize(across * normal_x + above * normal_y)));
    mesh.colors.push_back(vertex_color(ring.color));
    if (!joins_last) continue;
    mesh.triangles.push_back({first - ring_corners + i, first - ring_corners + next, first + next});
    mesh.triangles.push_back({first - ring_corners + i, first + next, first + i});
  }
}

void add_lid(Mesh& mesh, const Ring& ring, bool faces_forward) {
  const auto first = uint32_t(mesh.positions.size());
  add_ring(mesh, ring, false, faces_forward ? ring.tangent : -ring.tangent);
  for (uint32_t i = 2; i < ring_corners; i++)
    mesh.triangles.push_back({first, first + i - uint32_t(faces_forward), first + i - uint32_t(!faces_forward)});
}

}  // namespace

void add_ribbon(Mesh& mesh, const std::vector<Knot>& knots, int rings_per_knot) {
  const auto steps = size_t(rings_per_knot);
  std::vector<Ring> rings;
  for (size_t i = 0; i <= (knots.size() - 1) * steps; i++) {
    const size_t knot = std::min(i / steps, knots.size() - 2);
    rings.push_back(ring_between(knots[knot], knots[knot + 1], float(i - knot * steps) / float(steps),
                                 rings.empty() ? nullptr : &rings.back()));
  }
  twist_rings(rings, knots, steps);
  add_lid(mesh, rings[0], false);
  for (size_t i = 0; i < rings.size(); i++) {
    const bool is_barb = i > 0 && i % steps == 0 && knots[i / steps].barb_width;
    if (is_barb) {
      Ring neck = rings[i];
      neck.section = knots[i / steps].section;
      add_ring(mesh, neck, true);
      add_ring(mesh, neck, false, -neck.tangent), add_ring(mesh, rings[i], true, -neck.tangent);
    }
    add_ring(mesh, rings[i], i > 0 && !is_barb);
  }
  add_lid(mesh, rings.back(), true);
}

}  // namespace raykiln
