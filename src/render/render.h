// One picture, from a scene to its film.
#pragma once

#include <functional>

#include "render/device_film.h"
#include "scene/settings.h"

namespace raykiln {

struct RenderOptions {
  double dispatch_seconds = 0.05;
  std::function<void(uint64_t done, uint64_t total)> progress;  // in paths, after each dispatch
};

struct RenderStats {
  PathCounts counts;
  uint32_t lanes = 1;
  std::string_view accel, schedule;
  uint64_t device_bytes = 0;
  double build_seconds = 0, compile_seconds = 0, render_seconds = 0;
  std::vector<double> dispatch_seconds;
};

struct Rendering {
  Film film;
  RenderStats stats;
};

Rendering render(Device& device, Scene scene, const Settings& settings, const RenderOptions& options = {});

}  // namespace raykiln
