#include "staging/figure/cartoon.h"

#include <span>

#include "staging/figure/ribbon.h"

namespace raykiln {
namespace {

constexpr Section coil_section{coil_radius, coil_radius}, helix_section{1.25F, 0.26F, 0.35F},
    sheet_section{1.0F, 0.24F, 1}, nucleic_section{0.75F, 0.75F};
constexpr float arrow_width = 1.7F, rung_radius = 0.36F;

// Residues that follow each other.
class Strand {
 public:
  Strand(const ShownAtoms& atoms, size_t first, size_t end)
      : atoms_(atoms),
        residues_(std::span(atoms.chemistry.residues().list).subspan(first, end - first)),
        kinds_(std::span(atoms.chemistry.structure()).subspan(first, end - first)) {}

  std::vector<Knot> knots() const {
    std::vector<Knot> knots(residues_.size());
    for (size_t i = 0; i < knots.size(); i++) {
      knots[i] = {.position = smoothed(i),
                  .section = section_at(i),
                  .color = linear_from_srgb(atoms_.colors[residues_[i].parts[Residue::trace]])};
      if (is(i, SecondaryStructure::sheet) && is(i + 1, SecondaryStructure::sheet) &&
          !is(i + 2, SecondaryStructure::sheet))
        knots[i].barb_width = arrow_width;
    }
    for (size_t i = 0; i < knots.size(); i++) {
      const size_t before = i - size_t(i > 0), after = i + size_t(i + 1 < knots.size());
      knots[i].velocity = (knots[after].position - knots[before].position) / float(after - before);
      if (is(i, SecondaryStructure::sheet)) knots[i].side = sheet_side(i);
      if (is(i, SecondaryStructure::helix) && knots.size() >= 4) wind(i, knots[i]);
    }
    return knots;
  }

 private:
  bool is(size_t i, SecondaryStructure kind) const { return i < kinds_.size() && kinds_[i] == kind; }
  Vec3f place_of(size_t i, Residue::Part part = Residue::trace) const {
    return atoms_.frame().positions[residues_[i].parts[part]];
  }

  // Toward the inside of the chain's bend.
  Vec3f bend(size_t i) const {
    if (residues_.size() < 3) return {};
    i = std::clamp<size_t>(i, 1, residues_.size() - 2);
    return place_of(i - 1) + place_of(i + 1) - place_of(i) * 2;
  }

  // A strand's pleats are ironed out, and a coil's corners eased.
  Vec3f smoothed(size_t i) const {
    if (i == 0 || i + 1 == residues_.size() || is(i, SecondaryStructure::helix)) return place_of(i);
    return place_of(i) + bend(i) * (is(i, SecondaryStructure::sheet) ? 0.25F : 0.1F);
  }

  Section section_at(size_t i) const {
    if (residues_[i].kind == Residue::nucleic) return nucleic_section;
    if (is(i, SecondaryStructure::helix)) return helix_section;
    return is(i, SecondaryStructure::sheet) && is(i + 1, SecondaryStructure::sheet) ? sheet_section : coil_section;
  }

  // In a sheet, the carbonyls point at the next strands, to either side in turn.
  Vec3f carbonyl(size_t i) const {
    if (residues_[i].has(Residue::carbon) && residues_[i].has(Residue::oxygen))
      return place_of(i, Residue::oxygen) - place_of(i, Residue::carbon);
    return cross(bend(i), place_of(i + size_t(i + 1 < residues_.size())) - place_of(i - size_t(i > 0)));
  }
  Vec3f sheet_side(size_t i) const {
    Vec3f sum = carbonyl(i);
    for (const size_t other : {i - 2, i - 1, i + 1})
      if (is(other, SecondaryStructure::sheet))
        sum += carbonyl(other) * (dot(carbonyl(other), carbonyl(i)) < 0 ? -1.0F : 1.0F) * (other + 1 == i ? 1 : 0.5F);
    return sum;
  }

  // The band lies on the helix's cylinder. A turn has so few knots that a round one takes nearly twice the usual
  // velocity.
  void wind(size_t i, Knot& knot) const {
    const size_t pair = std::clamp<size_t>(is(i + 2, SecondaryStructure::helix)
                                               ? i
                                               : i - std::min<size_t>(i, is(i + 1, SecondaryStructure::helix) ? 1 : 2),
                                           1, residues_.size() - 3);
    const size_t inner = is(pair - 1, SecondaryStructure::helix) ? pair : std::min(pair + 1, residues_.size() - 3);
    const Vec3f axis = cross(bend(inner), bend(inner + 1));
    if (!(length(axis) > 0)) return;
    knot.side = normalize(axis);
    const Vec3f rise = *knot.side * dot(knot.velocity, *knot.side);
    if (is(i - 1, SecondaryStructure::helix) && is(i + 1, SecondaryStructure::helix))
      knot.velocity = rise + (knot.velocity - rise) * 1.89F;
  }

  const ShownAtoms& atoms_;
  std::span<const Residue> residues_;
  std::span<const SecondaryStructure> kinds_;
};

void add_strand(Drawing& drawing, const ShownAtoms& atoms, size_t first, size_t end, float scale, int rings_per_knot) {
  const std::vector<Residue>& residues = atoms.chemistry.residues().list;
  std::vector<Knot> knots = end - first > 1 ? Strand(atoms, first, end).knots() : std::vector<Knot>();
  for (Knot& knot : knots) {
    knot.section.width *= scale, knot.section.thickness *= scale;
    if (knot.barb_width) *knot.barb_width *= scale;
  }
  if (!knots.empty()) add_ribbon(drawing.mesh, knots, rings_per_knot);
  for (size_t i = first; i < end; i++) {
    if (residues[i].kind != Residue::nucleic || !residues[i].has(Residue::base) || knots.empty()) continue;
    const Srgb color = atoms.colors[residues[i].parts[Residue::base]];
    const Vec3f root = knots[i - first].position, tip = atoms.frame().positions[residues[i].parts[Residue::base]];
    const float radius = rung_radius * scale;
    drawing.add_ball(root, radius, color), drawing.add_ball(tip, radius, color);
    drawing.add_stick({{root, tip}, {radius, radius}, {color, color}});
  }
}

}  // namespace

Drawing draw_cartoon(const ShownAtoms& atoms, double scale) {
  const std::vector<Residue>& residues = atoms.chemistry.residues().list;
  const auto is_drawn = [&](const Residue& residue) {
    return (residue.kind == Residue::protein || residue.kind == Residue::nucleic) && residue.has(Residue::trace) &&
           is_shown(atoms.shown, residue.parts[Residue::trace]);
  };
  // In a large assembly, a residue is a few pixels long.
  const auto count = std::ranges::count_if(residues, is_drawn);
  const int rings_per_knot = count < 3'000 ? 12 : count < 30'000 ? 6 : 3;
  Drawing drawing{{.origin = atoms.frame().origin}};
  for (size_t first = 0, end = 1; first < residues.size(); first = end++) {
    if (!is_drawn(residues[first])) continue;
    while (end < residues.size() && residues[end].follows && is_drawn(residues[end])) end++;
    add_strand(drawing, atoms, first, end, float(scale), rings_per_knot);
  }
  return drawing;
}

}  // namespace raykiln
