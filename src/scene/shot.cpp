#include "scene/shot.h"

#include <utility>

#include "scene/subject.h"

namespace raykiln {

std::shared_ptr<World> make_world(Scene scene, const Camera& camera, const Settings& settings) {
  // The ground is taken out again, since checkpoints identify a still by its scene without it. Packing adds it.
  const size_t quads = scene.quads.size(), materials = scene.materials.size();
  if (settings.ground) add_ground(scene);
  const Anchor anchor = find_anchor(scene, camera, settings);
  scene.quads.resize(quads), scene.materials.resize(materials);
  return std::make_shared<World>(World{std::move(scene), settings, anchor});
}

Shot shot_of(Scene scene, const Settings& settings) {
  View view{scene.cameras.empty() ? Camera{} : scene.cameras[0],
            std::make_shared<Background>(std::exchange(scene.background, {}))};
  Camera& camera = view.camera;
  if (camera.focus_distance == 0) camera.focus_distance = length(camera.look_at - camera.position);
  return {make_world(std::move(scene), camera, settings), view, settings};
}

}  // namespace raykiln
