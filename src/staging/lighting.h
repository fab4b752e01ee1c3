// Decides from what the camera would see how to light a scene that leaves it open, and how to expose it.
#pragma once

#include <functional>

#include "staging/probing.h"

namespace raykiln {

struct LightingChoice {
  bool shows_backs = false;  // of one-sided surfaces
  bool drops_background = false;
  bool from_the_front = false;
  bool cuts_walls = false;
  double camera_lamp = 0;  // its intensity
  double background_gain = 1;
  std::optional<double> exposure;

  auto operator<=>(const LightingChoice&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
  bool follows_camera() const { return cuts_walls || camera_lamp > 0; }
  bool changes_scene() const { return shows_backs || follows_camera(); }
};

// What may be decided.
struct LightingFreedom {
  bool of_scene = false;  // to cut walls away, add a lamp, and expose for the scene's own lights
  bool of_background = false, of_view = false;
  Metering metering = Metering::never;
  bool of_each_view = true;  // a data set needs one and the same scene in all its views
};

// The views that a choice has to suit.
using Rehearsal = std::function<std::vector<Shot>(const LightingChoice&)>;

// Whether a probe could change anything.
bool needs_probe(const Scene& scene, const Camera& camera, bool is_animated, LightingFreedom freedom);

LightingChoice choose_lighting(const Rehearsal& rehearse, const Probe& probe, LightingFreedom freedom);

// As in "lit by its own lights, at --exposure 1.5". Empty where there was nothing to decide.
std::string describe(const LightingChoice& choice, const Scene& scene, LightingFreedom freedom);

// Carries out the part of the choice that changes the scene, for one camera.
void dress_scene(const LightingChoice& choice, const Camera& camera, const Settings& settings, Scene& scene);

}  // namespace raykiln
