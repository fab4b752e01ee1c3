// All that a render has achieved: what a checkpoint or a shard holds.
#pragma once

#include "film/aov_layers.h"
#include "film/identity.h"
#include "film/noise.h"
#include "film/shard.h"
#include "scene/camera_pose.h"
#include "scene/overlay.h"

namespace raykiln {

// The fingerprint of each frame's identity. The first release did not save those.
using FinishedFrames = std::map<uint32_t, std::optional<uint64_t>>;

struct RenderState {
  Identity identity;
  Shard shard;            // of the picture
  OutputSettings output;  // how it is developed
  Overlay overlay;
  std::optional<CameraPose> pose;  // the first release did not save it
  std::string goal;                // the stop conditions, as flags
  bool is_finished = false;
  double render_seconds = 0;

  uint32_t frame = 0;
  FinishedFrames finished_frames;  // of its sequence, whose pictures were written for this goal and output

  Film film;
  NoiseMap noise;
  AovLayers layers;  // empty until it is finished
};

}  // namespace raykiln
