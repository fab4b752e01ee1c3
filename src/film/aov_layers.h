// What the camera sees in each pixel besides light: the layers of an EXR, two of which also steer the denoiser.
#pragma once

#include <cstdint>
#include <vector>

#include "core/image.h"
#include "scene/id_names.h"

namespace raykiln {

struct AovLayers {
  // Filtered like the picture, and of what mirrors and clear glass show. Normals are in world space. Both may be left
  // out.
  Image albedo, normal;
  // Of the first hit through the pixel's centre. Objects count from 1, and the background is 0.
  std::vector<float> depth;
  std::vector<uint32_t> id;

  IdNames id_names;

  bool empty() const { return id.empty(); }
};

}  // namespace raykiln
