// The residues of a frame, and what each of them is.
#pragma once

#include "staging/molecules/molecules.h"

namespace raykiln {

constexpr uint32_t missing_atom = UINT32_MAX;

struct Residue {
  enum Kind { other, protein, nucleic, water, ion, ligand };
  // The atoms that a cartoon is laid along. `trace` is the alpha carbon or C4', and `base` pairs with the other strand.
  enum Part { trace, nitrogen, carbon, oxygen, phosphorus, sugar, base, part_count };

  Kind kind = other;
  std::array<uint32_t, part_count> parts;
  bool follows = false;  // it is the next of a polymer, after the residue before it

  Residue() { parts.fill(missing_atom); }
  bool has(Part part) const { return parts[part] != missing_atom; }
};

struct Residues {
  std::vector<Residue> list;
  std::vector<uint32_t> of_atoms;
};

// The first atom of each residue, and then the count of atoms.
std::vector<uint32_t> residue_starts(const ParticleFrame& frame);

// For a frame with the column "resname".
Residues named_residues(const ParticleFrame& frame);

// Where a file has no residues, its molecules stand for them.
Residues molecules_as_residues(const ParticleFrame& frame, const Molecules& molecules);

// Whether an atom of that name is in the main chain of a protein or of a nucleic acid.
bool is_backbone_name(std::string_view name, Residue::Kind kind);

}  // namespace raykiln
