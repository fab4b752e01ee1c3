#include "staging/figure/wrapping.h"

namespace raykiln {
namespace {

// Along the edges where a molecule has no end, it stays cut.
std::vector<Shift> joining_shifts(const Molecules& molecules) {
  std::vector<Shift> shifts(molecules.joins.size());
  for (size_t atom = 0; atom < shifts.size(); atom++)
    shifts[atom] = molecules.joins[atom] * (Shift::all(1) - molecules.endless[molecules.of_atoms[atom]]);
  return shifts;
}

template <class Value>
std::vector<Vec3> means_of_molecules(const Molecules& molecules, const Value& value_of_atom) {
  std::vector<Vec3> sums(molecules.endless.size());
  std::vector<uint32_t> counts(sums.size());
  for (size_t atom = 0; atom < molecules.of_atoms.size(); atom++)
    sums[molecules.of_atoms[atom]] += value_of_atom(atom), counts[molecules.of_atoms[atom]]++;
  for (size_t i = 0; i < sums.size(); i++) sums[i] = sums[i] / counts[i];
  return sums;
}

Vec3 fractions_of(const Lattice& lattice, const Atoms& atoms, size_t atom) {
  return lattice.to_fractions.point(atoms.frame().exact_position(atom));
}

Vec3 centroid_of(const Atoms& atoms, const Mask& chosen) {
  Vec3 sum;
  for (size_t atom = 0; atom < chosen.size(); atom++)
    if (chosen[atom] != 0) sum += atoms.frame().exact_position(atom);
  return sum / double(std::ranges::count(chosen, 1));
}

// Each fraction is an angle, whose mean does not depend on where the cell cuts (Bai and Breen 2008).
Vec3 periodic_center_of(const Lattice& lattice, const Atoms& atoms, const Mask& chosen) {
  Vec3 sines, cosines, center;
  for (size_t atom = 0; atom < chosen.size(); atom++) {
    if (chosen[atom] == 0) continue;
    const Vec3 angles = fractions_of(lattice, atoms, atom) * (2 * pi);
    for (int axis = 0; axis < 3; axis++) sines[axis] += std::sin(angles[axis]), cosines[axis] += std::cos(angles[axis]);
  }
  for (int axis = 0; axis < 3; axis++) center[axis] = 0.5 + std::atan2(-sines[axis], -cosines[axis]) / (2 * pi);
  return lattice.from_fractions.point(center);
}

}  // namespace

void join_molecules(Atoms& atoms, bool keeps_first_atoms) {
  if (std::ranges::all_of(atoms.chemistry().links(), [](const AtomLink& link) { return link.shift == Shift{}; }))
    return;
  const Molecules& molecules = atoms.chemistry().molecules();
  std::vector<Shift> shifts = joining_shifts(molecules);
  if (!keeps_first_atoms) {
    const std::vector<Vec3> usual =
        means_of_molecules(molecules, [&](size_t atom) { return shifts[atom].as<double>(); });
    for (size_t atom = 0; atom < shifts.size(); atom++) shifts[atom] += -nearest_cells(usual[molecules.of_atoms[atom]]);
  }
  atoms.move_each(shifts);
}

void wrap_atoms(Atoms& atoms) {
  const std::optional<Lattice> lattice = lattice_of(atoms.frame());
  if (!lattice) return;
  std::vector<Shift> shifts(atoms.size());
  for (size_t atom = 0; atom < shifts.size(); atom++)
    shifts[atom] = -cells_below(fractions_of(*lattice, atoms, atom) + Vec3::all(rounding_of_fractions));
  atoms.move_each(shifts);
}

void wrap_molecules(Atoms& atoms) {
  const std::optional<Lattice> lattice = lattice_of(atoms.frame());
  if (!lattice) return;
  const Molecules& molecules = atoms.chemistry().molecules();
  std::vector<Shift> shifts = joining_shifts(molecules);
  const auto joined = [&](size_t atom) { return fractions_of(*lattice, atoms, atom) + shifts[atom].as<double>(); };
  const std::vector<Vec3> centers = means_of_molecules(molecules, joined);
  for (size_t atom = 0; atom < shifts.size(); atom++) {
    const uint32_t molecule = molecules.of_atoms[atom];
    const Vec3 is_endless = molecules.endless[molecule].as<double>();
    shifts[atom] += -cells_below(joined(atom) * is_endless + centers[molecule] * (Vec3::all(1) - is_endless) +
                                 Vec3::all(rounding_of_fractions));
  }
  atoms.move_each(shifts);
}

void center_on(Atoms& atoms, const Mask& chosen) {
  if (std::ranges::count(chosen, 1) == 0) return;
  if (!lattice_of(atoms.frame())) return atoms.move_all(-atoms.frame().origin - centroid_of(atoms, chosen));
  const auto bring_to_middle = [&](Vec3 point) {
    atoms.move_all(lattice_of(atoms.frame())->from_fractions.point(Vec3::all(0.5)) - point);
  };
  bring_to_middle(periodic_center_of(*lattice_of(atoms.frame()), atoms, chosen));
  wrap_molecules(atoms);
  bring_to_middle(centroid_of(atoms, chosen));
  wrap_molecules(atoms);
}

}  // namespace raykiln
