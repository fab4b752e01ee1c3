#include "staging/stage.h"

#include "scene/subject.h"
#include "staging/camera_choice.h"

namespace raykiln {

Stage::Stage(const Scene& scene, const Settings& settings, const Subject& subject)
    : settings_(settings), camera_(resolve_camera(scene, settings, subject)) {
  if (!settings.ground && settings.sequence.turntable == 0) return;
  subject_ = subject.bounds();
  const Camera requested = requested_camera(scene, settings);
  const bool is_aimed = requested.has_look_at && (!requested.from_model || settings.view.look_at);
  pivot_ = is_aimed ? requested.look_at : subject_.empty() ? Vec3{} : subject_.center();
}

Camera Stage::camera(const Scene& scene, uint32_t frame) const {
  // A camera that the file places may move with it.
  const Camera requested = requested_camera(scene, settings_);
  Camera camera = requested.has_position && requested.has_look_at ? resolve_camera(scene, settings_) : camera_;
  if (const uint32_t steps = settings_.sequence.turntable; steps > 0) {
    const Transform turn =
        translation(pivot_) * rotation(up_vector(scene.up), 2 * pi * (frame % steps) / steps) * translation(-pivot_);
    camera.position = turn.point(camera.position);
    camera.look_at = turn.point(camera.look_at);
    camera.up = turn.vector(camera.up);
  }
  camera.from_model = false;
  return camera;
}

void Stage::add_floor(Scene& scene) const {
  if (settings_.ground) add_ground(scene, subject_);
}

}  // namespace raykiln
