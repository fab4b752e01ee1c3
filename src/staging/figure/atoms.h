// The atoms of one frame on their way into a figure.
#pragma once

#include <memory>

#include "staging/molecules/chemistry.h"

namespace raykiln {

// It refers to the file's frame until something is changed.
class Atoms {
 public:
  Atoms(const ParticleFrame& frame, std::optional<double> bond_length)
      : bond_length_(bond_length), chemistry_(std::make_unique<Chemistry>(frame, bond_length)) {}

  const ParticleFrame& frame() const { return chemistry_->frame(); }
  Chemistry& chemistry() const { return *chemistry_; }
  size_t size() const { return frame().positions.size(); }

  void add_column(Column column);
  // All alike, within their cell.
  void move_all(Vec3 offset);
  // Each to one of its images. They keep their bonds.
  void move_each(const std::vector<Shift>& shifts);

  struct Image {
    uint32_t atom;
    Shift shift;
  };
  // These take the place of the atoms.
  void replace_with(const std::vector<Image>& images, std::optional<std::vector<AtomLink>> links, const UnitCell& cell);

  // Calls apply(frame). `links` are those that hold afterwards, if they are known.
  template <class Change>
  void change(std::optional<std::vector<AtomLink>> links, const Change& apply) {
    if (!own_) own_ = std::make_unique<ParticleFrame>(frame());
    apply(*own_);
    chemistry_ = std::make_unique<Chemistry>(*own_, bond_length_, std::move(links));
  }

 private:
  std::optional<double> bond_length_;
  std::unique_ptr<ParticleFrame> own_;
  std::unique_ptr<Chemistry> chemistry_;
};

}  // namespace raykiln
