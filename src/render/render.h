// One picture, from a scene to its film, in rounds between which the film is whole and can be saved.
#pragma once

#include "film/render_state.h"
#include "render/device_pool.h"

namespace raykiln {

struct RenderControl {
  bool wants_layers = false;
  // Hears the paths of this call, and the share of its work that is done. Returning false stops the render.
  std::function<bool(uint64_t paths, double share)> progress = [](uint64_t, double) { return true; };
  // How soon a whole film is wanted.
  std::function<double()> seconds_to_pause = [] { return infinity; };
  // Called between rounds.
  std::function<void()> paused = [] {};
};

// Adds samples until the settings' goal is met, and then marks the state finished. However it ends, by a stop or an
// exception too, the state is whole. The pool must have begun the picture.
void render(DevicePool& devices, const Settings& settings, const RenderControl& control, RenderState& state);

// A small picture that is only looked at. Its times are added to `stats`, and its paths are not.
Image render_probe(DevicePool& devices, const Shot& shot, RenderStats& stats);

// Whole pictures on one device, with nobody watching, for checks and benchmarks. A device's failure is not made good.
class PlainRenderer {
 public:
  struct Result {
    Film film;
    RenderStats stats;
    double render_seconds;
  };

  explicit PlainRenderer(const DeviceInfo& device, double dispatch_seconds = 0.05);
  Result render(Scene scene, const Settings& settings);

 private:
  DevicePool pool_;
};

}  // namespace raykiln
