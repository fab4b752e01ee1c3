#pragma once

#include <map>
#include <vector>

#include "scene/material.h"

namespace raykiln {

// A shape without an inside does not bend what it transmits through a pbr material. So it gets a thin-walled copy.
class ThinWalls {
 public:
  explicit ThinWalls(std::vector<Material>& materials) : materials_(materials) {}

  uint32_t of(uint32_t index) {
    const Material& material = materials_[index];
    if (material.type != MaterialType::pbr || !material.transmits() || material.thin_walled) return index;
    const auto [copy, is_new] = copies_.try_emplace(index, uint32_t(materials_.size()));
    if (is_new) materials_.emplace_back(Material(material)).thin_walled = true;
    return copy->second;
  }

 private:
  std::vector<Material>& materials_;
  std::map<uint32_t, uint32_t> copies_;
};

}  // namespace raykiln
