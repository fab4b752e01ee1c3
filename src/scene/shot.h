// A staged picture: a world, which the pictures of a sequence share while nothing in it moves, and a view of it.
#pragma once

#include <memory>

#include "scene/anchor.h"
#include "scene/overlay.h"

namespace raykiln {

struct World {
  Scene scene;        // its cameras and background do not count: a view has its own
  Settings settings;  // that it is packed for, and that may add a ground to it
  Anchor anchor;
};

struct View {
  Camera camera;  // with a position, a look_at and a focus distance
  std::shared_ptr<const Background> background = std::make_shared<Background>();
};

struct Shot {
  std::shared_ptr<World> world;  // constant, except that its last holder may take its contents
  View view;
  Settings settings;
  // In place of light, the picture is to show the share of each pixel in which the camera sees no object.
  bool shows_coverage = false;
  Overlay overlay;
};

// Chooses the anchor for this camera, with the ground that the settings ask for counted as part of the scene.
std::shared_ptr<World> make_world(Scene scene, const Camera& camera, const Settings& settings);

// Through the scene's first camera, which must be placed, or else from the origin.
Shot shot_of(Scene scene, const Settings& settings);

}  // namespace raykiln
