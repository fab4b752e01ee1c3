#include "staging/molecules/groups.h"

#include "staging/molecules/atom_elements.h"
#include "staging/molecules/neighbor_grid.h"

namespace raykiln {
namespace {

Mask atoms_by_name(bool of_backbone, Chemistry& chemistry) {
  const size_t count = chemistry.frame().positions.size();
  const Column* names = find_column(chemistry.frame(), "name");
  if (names == nullptr) return Mask(count);
  const Residues& residues = chemistry.residues();
  const CategoryLookup<std::array<bool, 2>> in_backbones(*names, [](const std::string& name) {
    return std::array{is_backbone_name(name, Residue::protein), is_backbone_name(name, Residue::nucleic)};
  });
  return mask_where(count, [&](size_t i) {
    const Residue::Kind kind = residues.list[residues.of_atoms[i]].kind;
    return (kind == Residue::protein || kind == Residue::nucleic) &&
           in_backbones[i][int(kind == Residue::nucleic)] == of_backbone;
  });
}

}  // namespace

Mask atoms_in(AtomGroup group, Chemistry& chemistry) {
  const size_t count = chemistry.frame().positions.size();
  const AtomElements elements(chemistry.frame());
  const auto of_kind = [&](Residue::Kind kind, std::optional<SecondaryStructure> structure = {}) {
    const Residues& residues = chemistry.residues();
    const auto* structures = structure ? &chemistry.structure() : nullptr;
    return mask_where(count, [&](size_t i) {
      const uint32_t residue = residues.of_atoms[i];
      return residues.list[residue].kind == kind && (!structure || (*structures)[residue] == *structure);
    });
  };
  using enum AtomGroup;
  switch (group) {
    case all: break;
    case protein: return of_kind(Residue::protein);
    case nucleic: return of_kind(Residue::nucleic);
    case water: return of_kind(Residue::water);
    case ion: return of_kind(Residue::ion);
    case ligand: return of_kind(Residue::ligand);
    case backbone:
    case sidechain: return atoms_by_name(group == backbone, chemistry);
    case hydrogen: return mask_where(count, [&](size_t i) { return elements[i].is_hydrogen(); });
    case metal: return mask_where(count, [&](size_t i) { return elements[i].is_metal(); });
    case helix: return of_kind(Residue::protein, SecondaryStructure::helix);
    case sheet: return of_kind(Residue::protein, SecondaryStructure::sheet);
    case coil: return of_kind(Residue::protein, SecondaryStructure::coil);
  }
  return Mask(count, 1);
}

Mask atoms_within(double distance, const Mask& mask, const ParticleFrame& frame) {
  std::vector<Vec3f> points;
  for (size_t i = 0; i < mask.size(); i++)
    if (mask[i] != 0) points.push_back(frame.positions[i]);
  const NeighborGrid grid(points, distance);
  const auto reach = float(std::min(distance, 1e18));
  return mask_where(mask.size(), [&](size_t i) {
    return mask[i] != 0 ||
           grid.find_near(frame.positions[i], reach, [](const NeighborGrid::Entry&, float) { return true; });
  });
}

Mask atoms_with_same(const std::vector<uint32_t>& owners, const Mask& mask) {
  Mask is_chosen(mask.size());
  for (size_t i = 0; i < mask.size(); i++) is_chosen[owners[i]] |= mask[i];
  return mask_where(mask.size(), [&](size_t i) { return is_chosen[owners[i]] != 0; });
}

}  // namespace raykiln
