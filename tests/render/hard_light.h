// A stage with every kind of light and a caster in the middle. All its variants have the same kernels.
#pragma once

#include "support/rendering.h"

namespace raykiln::test {

struct HardLight {
  std::string lit = "point";  // the one light that is not too dim to see: point, spot, sun, sphere, quad, mesh or map
  std::string caster = R"({"type": "pbr", "color": 0.9, "metallic": 1, "roughness": 0.3})";
  std::string more_objects;  // each with a comma before it
};

// Writes the scene and its files, and returns its path.
std::filesystem::path write_hard_light(const TempFolder& folder, const HardLight& scene);
Rendered render_hard_light(const HardLight& scene, std::string_view flags);

// A closed box beside the caster, whose walls have no thickness, and the flags of a view from within it.
extern const std::string sealed_room, view_in_sealed_room;

}  // namespace raykiln::test
