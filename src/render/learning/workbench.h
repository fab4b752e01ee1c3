// What the passes that prepare a picture's samples work with, on one device.
#pragma once

#include "render/render_stats.h"
#include "render/schedules/schedule.h"

namespace raykiln {

// Thrown between two dispatches, once nobody waits for the samples any more.
struct NoLongerWanted : std::exception {};

struct Workbench {
  Device& device;
  DeviceScene& scene;
  const Settings& settings;
  double dispatch_seconds;
  RenderStats& stats;
  std::function<Schedule&()> schedule;  // for the scene's features as they are now
  std::function<bool()> is_wanted = [] { return true; };

  bool is_gpu() const { return device.info().kind == DeviceKind::gpu; }
  uint64_t pixels() const { return uint64_t(settings.width) * settings.height; }
  void check_wanted() const {
    if (!is_wanted()) throw NoLongerWanted();
  }
};

}  // namespace raykiln
