#include "staging/stage.h"

#include "scene/subject.h"
#include "scene/up_axis.h"
#include "staging/camera_choice.h"

namespace raykiln {

namespace {

Settings with_camera(Settings settings, uint32_t index) {
  if (settings.view.camera == "all") settings.view.camera = concat(index);
  return settings;
}

}  // namespace

Stage::Stage(const Scene& scene, const Settings& settings, const Viewpoints& viewpoints, const Subject& subject)
    : settings_(settings), viewpoints_(&viewpoints) {
  for (uint32_t i = 0; i < (viewpoints.are_the_scenes ? viewpoints.count : 1); i++)
    fitted_.push_back(resolve_camera(scene, with_camera(settings, i), subject));
  if (!settings.ground && settings.sequence.turntable == 0 && settings.sequence.views == 0) return;
  subject_ = subject.bounds();
  const Camera requested = requested_camera(scene, with_camera(settings, 0));
  const bool is_aimed = requested.has_look_at && (!requested.from_model || settings.view.look_at);
  pivot_ = is_aimed ? requested.look_at : subject_.empty() ? Vec3{} : subject_.center();
  if (settings.sequence.views == 0 || requested.has_position) return;
  fitted_[0].look_at = pivot_, fitted_[0].position = pivot_ + orbit_direction({0, 0}, scene.up);
  frame_from_all_sides(subject, settings, fitted_[0]);
}

// A camera that the file places may move with it.
Camera Stage::own_camera(const Scene& scene, uint32_t index) const {
  const Settings settings = with_camera(settings_, index);
  const Camera requested = requested_camera(scene, settings);
  return requested.has_position && requested.has_look_at ? resolve_camera(scene, settings)
                                                         : fitted_[index % fitted_.size()];
}

Camera Stage::camera(const Scene& scene, uint32_t frame) const {
  const uint32_t count = viewpoints_->count, view = count > 0 ? frame % count : 0;
  if (!viewpoints_->given.empty())
    return resolve_camera({.cameras = {viewpoints_->given[view]}, .up = scene.up},
                          {.width = settings_.width, .height = settings_.height});
  Camera camera = own_camera(scene, view);
  if (settings_.sequence.turntable > 0) {
    const Transform turn =
        translation(pivot_) * rotation(up_vector(scene.up), 2 * pi * view / count) * translation(-pivot_);
    camera.position = turn.point(camera.position);
    camera.look_at = turn.point(camera.look_at);
    camera.up = turn.vector(camera.up);
  } else if (settings_.sequence.views > 0) {
    const auto [azimuth, elevation] = spread_view(view, count, settings_.ground);
    camera.position = pivot_ + orbit_direction({azimuth, elevation}, scene.up) * length(camera.position - pivot_);
    camera.look_at = pivot_, camera.up = orbit_direction({azimuth, elevation + 90}, scene.up);
  }
  camera.from_model = false;
  return camera;
}

void Stage::add_floor(Scene& scene) const {
  if (settings_.ground) add_ground(scene, subject_, settings_.has_catchers);
}

}  // namespace raykiln
