// The element of each atom of a frame.
#pragma once

#include <gemmi/elem.hpp>

#include "staging/particles/types.h"

namespace raykiln {

class AtomElements {
 public:
  explicit AtomElements(const ParticleFrame& frame) : column_(element_column(frame)) {
    for (size_t i = 0; column_ != nullptr && i < column_->labels.size(); i++) {
      const gemmi::Element element(column_->labels[i]);
      of_labels_.emplace_back(column_->labels[i] != element.name() ? gemmi::El::X : element.elem);
    }
  }

  // X for a particle that is no atom.
  gemmi::Element operator[](size_t atom) const {
    return column_ != nullptr ? of_labels_[column_->indices[atom]] : gemmi::Element(gemmi::El::X);
  }
  bool is_atom(size_t atom) const { return (*this)[atom] != gemmi::El::X; }
  const std::vector<gemmi::Element>& kinds() const { return of_labels_; }

 private:
  const Column* column_;
  std::vector<gemmi::Element> of_labels_;
};

}  // namespace raykiln
