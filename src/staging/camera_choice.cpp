#include "staging/camera_choice.h"

#include "core/error.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

constexpr double portrait_fov = 30;

Camera choose_camera(const Scene& scene, const Settings& settings) {
  const ViewSettings& view = settings.view;
  const bool circles = view.orbit || view.stance || settings.sequence.turntable > 0 || settings.sequence.views > 0;
  const bool unwanted = view.camera.empty() && (scene.cameras.empty() || (scene.cameras[0].from_model && circles));
  // A scene that was made for a mirrored camera is left-handed, from wherever it is seen.
  if (unwanted || view.camera == "auto")
    return {.up = up_vector(scene.up),
            .fov = portrait_fov,
            .has_position = false,
            .has_look_at = false,
            .mirrored = !scene.cameras.empty() && scene.cameras[0].mirrored};
  if (view.camera.empty()) return scene.cameras[0];

  std::vector<std::string_view> names{"auto"};
  for (const Camera& camera : scene.cameras) {
    if (camera.name == view.camera) return camera;
    if (!camera.name.empty()) names.push_back(camera.name);
  }
  if (const auto index = parse_integer(view.camera); index && *index >= 0 && size_t(*index) < scene.cameras.size())
    return scene.cameras[*index];
  throw input_error("--camera ", view.camera, ": the scene has ", scene.cameras.size(),
                    " camera(s), counted from 0, and none of that name; ", suggest(view.camera, names));
}

void place_camera(const Scene& scene, const Settings& settings, const Subject& subject, Camera& camera) {
  const ViewSettings& view = settings.view;
  if (!camera.has_look_at) {
    const Box& box = subject.bounds();
    camera.look_at = box.empty() ? Vec3{} : box.center();
  }
  if (camera.has_position && !view.orbit && !view.stance) return;
  // A panorama is taken from within.
  if (camera.is_panoramic && !camera.has_position) {
    camera.position = subject.bounds().empty() ? Vec3{} : subject.bounds().center();
    if (!camera.has_look_at)
      camera.look_at = camera.position - orbit_direction({view.orbit ? (*view.orbit)[0] : 0, 0}, scene.up);
    return;
  }

  const std::array<double, 2> orbit = view.orbit.value_or(three_quarter_view);
  const Vec3 outward = view.stance ? -view.stance->forward : orbit_direction(orbit, scene.up);
  if (view.stance) camera.up = view.stance->up;
  if (view.orbit) camera.up = orbit_direction({orbit[0], orbit[1] + 90}, scene.up);
  if (camera.has_position)
    camera.position = camera.look_at + outward * length(camera.position - camera.look_at);
  else
    frame_subject(subject, settings, scene.up, -outward, camera);
}

}  // namespace

Vec3 orbit_direction(std::array<double, 2> orbit, UpAxis up) {
  return from_y_up(up).vector(direction_at(radians(orbit[0]), radians(orbit[1])));
}

Camera requested_camera(const Scene& scene, const Settings& settings) {
  const ViewSettings& view = settings.view;
  Camera camera = choose_camera(scene, settings);
  if (camera.from_model && view.look_from) camera.has_look_at = false;
  if (view.up || (camera.from_model && (view.look_from || view.look_at))) camera.up = up_vector(scene.up);
  if (view.look_from) camera.position = *view.look_from, camera.has_position = true;
  if (view.look_at) camera.look_at = *view.look_at, camera.has_look_at = true;
  camera.is_panoramic |= view.panorama;
  camera.fov = view.fov.value_or(camera.fov);
  camera.aperture = view.aperture.value_or(camera.aperture);
  return camera;
}

Camera resolve_camera(const Scene& scene, const Settings& settings, const Subject& subject) {
  const ViewSettings& view = settings.view;
  Camera camera = requested_camera(scene, settings);
  place_camera(scene, settings, subject, camera);

  const Vec3 forward = camera.look_at - camera.position;
  if (!spans_a_view(forward, camera.up))
    throw input_error(
        "camera: it looks along its up vector, or at its own position; move it, or use --orbit 0,90 "
        "to look straight down");
  if (view.panorama) {
    // Its horizon is level, however the camera was tilted.
    camera.up = spans_a_view(forward, up_vector(scene.up)) ? up_vector(scene.up) : normalize(camera.up);
    camera.look_at = camera.position + forward - camera.up * dot(forward, camera.up);
  }
  const double tangent = std::tan(radians(camera.fov) / 2);
  if (view.ortho && camera.ortho_height == 0) camera.ortho_height = 2 * length(forward) * tangent;
  // A picture that is narrower than the camera's own frame shows more above and below, rather than less at the sides.
  const double zoom = view.zoom / std::max(1.0, view.fov ? 0 : camera.aspect * settings.height / settings.width);
  camera.fov = 2 * std::atan(tangent / zoom) / radians(1);
  camera.ortho_height /= zoom;
  camera.aspect = 0;
  camera.focus_distance = view.focus_distance.value_or(camera.focus_distance);
  if (camera.focus_distance == 0) camera.focus_distance = length(forward);
  camera.has_position = camera.has_look_at = true;
  return camera;
}

}  // namespace raykiln
