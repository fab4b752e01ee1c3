// Builds the table of albedos that shared/material_records.h describes, with the layers that a scene asks for.
#pragma once

#include <vector>

#include "scene/material.h"
#include "shared/material_records.h"

namespace raykiln {

// Each function returns the index of its first layer.
class AlbedoTableBuilder {
 public:
  uint32_t mirror_layer(Microfacets facets);
  uint32_t refraction_layers(Microfacets facets, double ior);
  uint32_t coat_layers(Microfacets facets, double ior);
  uint32_t sheen_layer();

  std::vector<float4> build() const;

 private:
  enum class Kind { mirror, refraction, coat, sheen };

  struct Entry {
    Kind kind;
    Microfacets facets;
    double ior;
    uint32_t first_layer;
  };

  uint32_t find_or_add(Kind kind, Microfacets facets, double ior, double tolerance);

  std::vector<Entry> entries_;
  uint32_t layer_count_ = ALBEDO_FIXED_LAYERS;
};

}  // namespace raykiln
