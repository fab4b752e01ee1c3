// What a file may hold beside a picture's own pixels.
#pragma once

#include <optional>

#include "film/aov_layers.h"
#include "scene/camera_pose.h"
#include "scene/overlay.h"

namespace raykiln {

struct PictureNotes {
  const AovLayers* layers = nullptr;
  const Overlay* overlay = nullptr;
  std::optional<CameraPose> pose;
};

}  // namespace raykiln
