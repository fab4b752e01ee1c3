// What is worked out from a frame, each part when it is first needed.
#pragma once

#include <utility>

#include "staging/molecules/secondary_structure.h"

namespace raykiln {

class Chemistry {
 public:
  // It refers to the frame. `bond_length` is as for links_of.
  explicit Chemistry(const ParticleFrame& frame, std::optional<double> bond_length = {},
                     std::optional<std::vector<AtomLink>> links = {})
      : frame_(frame), bond_length_(bond_length), links_(std::move(links)) {}

  const ParticleFrame& frame() const { return frame_; }
  bool knows_links() const { return links_.has_value(); }
  // Hands them on to the Chemistry of a changed frame. Empty if they were never worked out.
  std::optional<std::vector<AtomLink>> take_links() { return std::exchange(links_, std::nullopt); }

  const std::vector<AtomLink>& links() { return links_ ? *links_ : links_.emplace(links_of(frame_, bond_length_)); }
  const Molecules& molecules() {
    return molecules_ ? *molecules_ : molecules_.emplace(frame_.positions.size(), links());
  }
  const Residues& residues() {
    if (!residues_)
      residues_ = find_column(frame_, "resname") != nullptr ? named_residues(frame_)
                                                            : molecules_as_residues(frame_, molecules());
    return *residues_;
  }
  // Of each residue.
  const std::vector<SecondaryStructure>& structure() {
    if (!structure_) structure_ = (frame_.stretches.empty() ? assign_structure : stated_structure)(frame_, residues());
    return *structure_;
  }

 private:
  const ParticleFrame& frame_;
  std::optional<double> bond_length_;
  std::optional<std::vector<AtomLink>> links_;
  std::optional<Molecules> molecules_;
  std::optional<Residues> residues_;
  std::optional<std::vector<SecondaryStructure>> structure_;
};

}  // namespace raykiln
