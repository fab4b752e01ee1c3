#include "staging/figure/polyhedra.h"

#include "staging/molecules/atom_elements.h"

namespace raykiln {
namespace {

constexpr size_t most_corners = 24;

// Anions come first, in the order of their pull on electrons.
size_t anion_rank(gemmi::Element element) {
  using enum gemmi::El;
  constexpr std::array anions{F, O, Cl, N, Br, I, S, Se, C, H, Te, P, As, Sb};
  return size_t(std::ranges::find(anions, element.elem) - anions.begin());
}

bool is_large_cation(gemmi::Element element) {
  using enum gemmi::El;
  return std::ranges::count(std::array{Na, K, Rb, Cs, Ca, Sr, Ba}, element.elem) > 0;
}

// In a metallic compound, a centre also touches its own kind.
std::vector<Adjacency::Neighbor> corners_round(size_t center, const Adjacency& adjacency,
                                               const AtomElements& elements) {
  std::vector<Adjacency::Neighbor> others;
  std::ranges::copy_if(adjacency.of(center), std::back_inserter(others),
                       [&](const Adjacency::Neighbor& other) { return elements[other.atom] != elements[center].elem; });
  if (others.size() < 3) others.assign(adjacency.of(center).begin(), adjacency.of(center).end());
  return others;
}

struct Face {
  Vec3f normal;
  std::vector<Vec3f> corners;  // counter-clockwise
};

// Empty unless all points are on one side of the plane through these three. `members` gets a bit for each point in it.
std::optional<Face> face_through(const std::vector<Vec3f>& points, std::array<size_t, 3> three, uint32_t& members) {
  const Vec3f origin = points[three[0]], u = points[three[1]] - origin, v = points[three[2]] - origin;
  if (!(length(cross(u, v)) > 1e-3F * length(u) * length(v))) return std::nullopt;
  Face face{normalize(cross(u, v))};
  const float flat = 2e-3F * length(u);
  bool has_above = false, has_below = false;
  for (size_t i = 0; i < points.size(); i++) {
    const float height = dot(points[i] - origin, face.normal);
    has_above |= height > flat, has_below |= height < -flat;
    if (has_above && has_below) return std::nullopt;
    if (std::abs(height) <= flat) members |= 1U << i;
  }
  if (has_above) face.normal = -face.normal;
  Vec3f middle;
  for (size_t i = 0; i < points.size(); i++)
    if ((members >> i & 1) != 0) face.corners.push_back(points[i]), middle += points[i] / float(std::popcount(members));
  const Vec3f across = cross(face.normal, u);
  std::ranges::sort(face.corners, {},
                    [&](Vec3f corner) { return std::atan2(dot(corner - middle, across), dot(corner - middle, u)); });
  return face;
}

std::vector<Face> hull_of(const std::vector<Vec3f>& points) {
  std::vector<Face> faces;
  std::vector<uint32_t> known;
  for (size_t a = 0; a < points.size(); a++)
    for (size_t b = a + 1; b < points.size(); b++)
      for (size_t c = b + 1; c < points.size(); c++) {
        const uint32_t three = 1U << a | 1U << b | 1U << c;
        if (std::ranges::any_of(known, [&](uint32_t members) { return (members & three) == three; })) continue;
        uint32_t members = 0;
        if (auto face = face_through(points, {a, b, c}, members))
          faces.push_back(*std::move(face)), known.push_back(members);
      }
  return faces;
}

void add_polyhedron(Drawing& drawing, const std::vector<Vec3f>& corners, Srgb color, float edge_radius) {
  const Color linear = linear_from_srgb(color);
  const Srgb edge_color = srgb_from_linear(linear * 0.25);
  const std::vector<Face> faces = hull_of(corners);
  Mesh& mesh = drawing.mesh;
  for (const Face& face : faces) {
    const auto first = uint32_t(mesh.positions.size());
    for (uint32_t i = 0; i < face.corners.size(); i++) {
      const Vec3f from = face.corners[i], to = face.corners[(i + 1) % face.corners.size()];
      mesh.positions.push_back(from), mesh.colors.push_back(vertex_color(linear));
      if (i >= 2) mesh.triangles.push_back({first, first + i - 1, first + i});
      // The face on its other side runs along the edge the other way.
      if (faces.size() == 1 || std::tie(from.x, from.y, from.z) < std::tie(to.x, to.y, to.z))
        drawing.add_stick({{from, to}, {edge_radius, edge_radius}, {edge_color, edge_color}});
    }
  }
  for (const Vec3f corner : corners) drawing.add_ball(corner, edge_radius, edge_color);
}

}  // namespace

Mask usual_centers(Chemistry& chemistry) {
  const size_t count = chemistry.frame().positions.size();
  const AtomElements elements(chemistry.frame());
  const Adjacency adjacency(count, chemistry.links());
  const auto is_center = [&](size_t atom) {
    const auto is_anion = [&](const Adjacency::Neighbor& other) {
      return anion_rank(elements[other.atom]) < anion_rank(elements[atom]);
    };
    if (adjacency.of(atom).size() < 4 || elements[atom] == gemmi::El::C) return false;
    const auto corners = corners_round(atom, adjacency, elements);
    return corners.size() >= 4 && std::ranges::all_of(corners, is_anion);
  };
  Mask small = mask_where(count, [&](size_t atom) {
    return is_center(atom) && corners_round(atom, adjacency, elements).size() <= 8 && !is_large_cation(elements[atom]);
  });
  return std::ranges::count(small, 1) > 0 ? small : mask_where(count, is_center);
}

Drawing draw_polyhedra(const ShownAtoms& atoms) {
  const ParticleFrame& frame = atoms.frame();
  const std::optional<Lattice> lattice = lattice_of(frame);
  const Adjacency adjacency(frame.positions.size(), atoms.chemistry.links());
  Drawing drawing{{.origin = frame.origin}};
  const AtomElements elements(frame);
  std::vector<Vec3f> corners;
  for (size_t center = 0; center < frame.positions.size(); center++) {
    if (!is_shown(atoms.shown, center)) continue;
    const auto neighbors = corners_round(center, adjacency, elements);
    if (neighbors.size() < 3 || neighbors.size() > most_corners) continue;
    corners.clear();
    for (const auto& [atom, shift] : neighbors)
      corners.push_back(frame.positions[atom] + (lattice ? lattice->offset(shift).as<float>() : Vec3f{}));
    add_polyhedron(drawing, corners, atoms.colors[center], float(0.022 * atoms.unit));
  }
  return drawing;
}

}  // namespace raykiln
