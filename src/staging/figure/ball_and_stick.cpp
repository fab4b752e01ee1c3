#include "staging/figure/ball_and_stick.h"

#include "core/integers.h"
#include "staging/molecules/atom_elements.h"
#include "staging/particles/spheres.h"

namespace raykiln {
namespace {

struct BondEnd {
  Vec3f center;
  float radius;
  Srgb color;
};

// Only what is outside the balls is kept, so that see-through ones look like one body.
void add_tube(Drawing& drawing, const BondEnd& from, const BondEnd& to, float radius, Vec3f aside = {}) {
  const float distance = length(to.center - from.center);
  const auto hidden_in = [&](const BondEnd& end) {
    return std::sqrt(std::max(0.0F, square(end.radius) - square(length(aside) + radius))) * 0.98F;
  };
  const float start = hidden_in(from), stop = distance - hidden_in(to);
  if (!(start < stop)) return;
  const Vec3f axis = (to.center - from.center) / distance;
  drawing.add_stick({{from.center + aside + axis * start, from.center + aside + axis * stop},
                     {radius, radius},
                     {from.color, to.color}});
}

class BondDrawer {
 public:
  BondDrawer(const ShownAtoms& atoms, const BondLook& look)
      : atoms_(atoms), look_(look), elements_(atoms.frame()), lattice_(lattice_of(atoms.frame())) {
    const std::vector<AtomLink>& links = atoms.chemistry.links();
    if (look.shows_order && std::ranges::any_of(links, [](const AtomLink& link) { return link.order > 1; }))
      adjacency_.emplace(atoms.frame().positions.size(), links);
  }

  void draw(const AtomLink& link, Drawing& drawing) const {
    const BondEnd first = end_at(link.first), second = end_at(link.second);
    if (first.radius == 0 || second.radius == 0) return;
    const Vec3f gap =
        second.center - first.center + (link.shift != Shift{} ? lattice_->offset(link.shift).as<float>() : Vec3f{});
    if (!is_drawn(link, length(gap))) return;
    const float radius = std::min({float(look_.radius), first.radius, second.radius});
    if (link.shift != Shift{}) {
      add_stub(drawing, first, gap / 2, radius), add_stub(drawing, second, -gap / 2, radius);
    } else if (link.order > 1 && adjacency_) {
      const float thin = radius * (link.order == 2 ? 0.62F : 0.5F);
      const Vec3f step = plane_of(link, normalize(gap)) * (2.9F * thin);
      for (uint32_t i = 0; i < link.order; i++)
        add_tube(drawing, first, second, thin, step * (float(i) - float(link.order - 1) / 2));
    } else {
      add_tube(drawing, first, second, radius);
    }
  }

 private:
  BondEnd end_at(uint32_t atom) const {
    return {atoms_.frame().positions[atom], atoms_.radius(atom), atoms_.colors[atom]};
  }

  // Rigid models of water state a bond between its hydrogens.
  bool is_drawn(const AtomLink& link, float distance) const {
    const gemmi::Element first = elements_[link.first], second = elements_[link.second];
    if (!look_.reaches_metals && (first.is_metal() || second.is_metal())) return false;
    return distance > 0 &&
           !(first.is_hydrogen() && second.is_hydrogen() && distance > 1.2 * atoms_.unit && atoms_.frame().bonds);
  }

  static void add_stub(Drawing& drawing, const BondEnd& from, Vec3f reach, float radius) {
    add_tube(drawing, from, {from.center + reach, radius, from.color}, radius);
    drawing.add_ball(from.center + reach, radius, from.color);
  }

  // Across the bond, toward a third atom.
  Vec3f plane_of(const AtomLink& link, Vec3f axis) const {
    const std::vector<Vec3f>& positions = atoms_.frame().positions;
    for (const uint32_t end : {link.first, link.second})
      for (const Adjacency::Neighbor& other : adjacency_->of(end))
        if (const auto across = unit_across(positions[other.atom] - positions[end], axis);
            across && other.shift == Shift{})
          return *across;
    return any_across(axis);
  }

  const ShownAtoms& atoms_;
  BondLook look_;
  AtomElements elements_;
  std::optional<Lattice> lattice_;
  std::optional<Adjacency> adjacency_;
};

}  // namespace

Drawing draw_balls_and_sticks(const ShownAtoms& atoms, const BondLook& look) {
  const BondDrawer drawer(atoms, look);
  const std::vector<AtomLink>& links = atoms.chemistry.links();
  std::vector<Drawing> parts(divide_up(links.size(), bulk_grain));
  parallel_for(links.size(), bulk_grain, [&](size_t begin, size_t end) {
    Drawing& part = parts[begin / bulk_grain];
    part.solids.sticks.reserve(end - begin);
    for (size_t i = begin; i < end; i++) drawer.draw(links[i], part);
  });
  Drawing whole{spheres_of(atoms.frame(), atoms.shown, atoms.radii, &atoms.colors, false)};
  ParticleSet& set = whole.solids;
  set.sticks.reserve(links.size());
  for (const Drawing& part : parts) {
    set.particles.insert(set.particles.end(), part.solids.particles.begin(), part.solids.particles.end());
    set.colors.insert(set.colors.end(), part.solids.colors.begin(), part.solids.colors.end());
    set.sticks.insert(set.sticks.end(), part.solids.sticks.begin(), part.solids.sticks.end());
  }
  return whole;
}

}  // namespace raykiln
