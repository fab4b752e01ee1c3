// The chi-square and furnace tests of the materials of probes/materials.cl.
#pragma once

#include "kernels/probe.h"

namespace raykiln::test {

// A material and a view of it. A negative layer is none.
struct LobeCase {
  float flags = 0, cosine = 0.7, roughness = 0.5, stretch = 0;
  float metallic = 0, transmission = 0, clearcoat = 0, clearcoat_roughness = 0.4;
  float sheen = 0, iridescence = 0, diffuse_transmission = 0;
  float ior = 1.5, inside = 0, layer = ALBEDO_FIXED_LAYERS, sheen_layer = -1;
  float red = 1, green = 1, blue = 1;

  std::vector<float> numbers() const;
};

// `family` is "pbr", "faceted" or "principled".
void check_lobe_samples(const Probes& probes, const std::string& family, const std::vector<LobeCase>& materials);

struct AlbedoRange {
  float least = 0;
  float most = 1.006;  // the table is interpolated, which is good to half a percent
};

// Over every roughness and angle, on and between the table's cells. Neighbouring lanes hold different materials.
void check_albedos(const Probes& probes, const std::string& family, const std::vector<LobeCase>& materials,
                   AlbedoRange range);

}  // namespace raykiln::test
