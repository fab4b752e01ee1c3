// Integrates the table of GGX albedos that shared/material_records.h describes.
#pragma once

#include <vector>

#include "shared/material_records.h"

namespace raykiln {

class AlbedoTableBuilder {
 public:
  // The first of the two layers for a solid with this index of refraction.
  uint32_t refraction_layer(double ior);

  std::vector<float4> build() const;

 private:
  std::vector<double> iors_;
};

}  // namespace raykiln
