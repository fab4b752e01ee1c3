#include "scene/view.h"

#include "core/error.h"
#include "scene/subject.h"

namespace raykiln {
namespace {

constexpr std::array<double, 2> three_quarter_view{30, 25};
constexpr double portrait_fov = 30;
constexpr double frame_fill = 0.9;

Camera choose_camera(const Scene& scene, const ViewSettings& view) {
  const bool unwanted = view.camera.empty() && (scene.cameras.empty() || (scene.cameras[0].from_model && view.orbit));
  if (unwanted || view.camera == "auto")
    return {.up = up_vector(scene.up), .fov = portrait_fov, .has_position = false, .has_look_at = false};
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

// From the subject to the camera.
Vec3 orbit_direction(std::array<double, 2> orbit, UpAxis up) {
  return from_y_up(up).vector(direction_at(radians(orbit[0]), radians(orbit[1])));
}

// Backs away along `forward` until the subject just fits. Without a look_at to keep, it also centres the subject.
void frame_subject(const Scene& scene, Vec3 forward, double aspect, bool ortho, Camera& camera) {
  const ViewAxes axes = view_axes(forward, camera.up);
  const double tangent = ortho ? 0 : std::tan(radians(camera.fov) / 2) * frame_fill;
  const std::array<double, 2> slopes{tangent * aspect, tangent};
  const std::array<Vec3, 2> sideways{axes.right, axes.up};

  // For each side of the frustum, how far the subject reaches across the plane through look_at that is parallel to it.
  std::array<double, 2> ahead{-infinity, -infinity}, behind = ahead;
  double nearest = infinity, size = 0;
  for_each_subject_ball(scene, [&](Vec3 center, double radius) {
    const Vec3 offset = center - camera.look_at;
    const double depth = dot(offset, forward);
    for (int i = 0; i < 2; i++) {
      const double reach = radius * std::sqrt(1 + square(slopes[i])) - slopes[i] * depth;
      ahead[i] = std::max(ahead[i], reach + dot(offset, sideways[i]));
      behind[i] = std::max(behind[i], reach - dot(offset, sideways[i]));
    }
    nearest = std::min(nearest, depth - radius);
    size = std::max(size, length(offset) + radius);
  });
  if (size == 0) ahead = behind = {1, 1}, nearest = 0, size = 1;

  std::array<double, 2> half_extent{};
  for (int i = 0; i < 2; i++) {
    if (!camera.has_look_at) camera.look_at += sideways[i] * ((ahead[i] - behind[i]) / 2);
    half_extent[i] = camera.has_look_at ? std::max(ahead[i], behind[i]) : (ahead[i] + behind[i]) / 2;
  }
  const double half_height = std::max({half_extent[0] / aspect, half_extent[1], size * 1e-6});
  if (ortho && camera.ortho_height == 0) camera.ortho_height = 2 * half_height / frame_fill;
  const double distance = std::max(ortho ? 3 * size : half_height / tangent, 0.05 * size - nearest);
  camera.position = camera.look_at - forward * distance;
}

void place_camera(const Scene& scene, const Settings& settings, Camera& camera) {
  const ViewSettings& view = settings.view;
  if (!camera.has_look_at) {
    const Box box = subject_bounds(scene);
    camera.look_at = box.empty() ? Vec3{} : box.center();
  }
  if (camera.has_position && !view.orbit) return;

  const std::array<double, 2> orbit = view.orbit.value_or(three_quarter_view);
  const Vec3 outward = orbit_direction(orbit, scene.up);
  if (view.orbit) camera.up = orbit_direction({orbit[0], orbit[1] + 90}, scene.up);
  if (camera.has_position)
    camera.position = camera.look_at + outward * length(camera.position - camera.look_at);
  else
    frame_subject(scene, -outward, double(settings.width) / settings.height, view.ortho || camera.ortho_height > 0,
                  camera);
}

}  // namespace

ViewAxes view_axes(Vec3 forward, Vec3 up) {
  forward = normalize(forward);
  const Vec3 right = normalize(cross(forward, up));
  return {right, cross(right, forward), forward};
}

bool spans_a_view(Vec3 forward, Vec3 up) { return length(cross(normalize(forward), normalize(up))) > 1e-9; }

Camera resolve_camera(const Scene& scene, const Settings& settings) {
  const ViewSettings& view = settings.view;
  Camera camera = choose_camera(scene, view);
  if (camera.from_model && view.look_from) camera.has_look_at = false;
  if (view.up || (camera.from_model && (view.look_from || view.look_at))) camera.up = up_vector(scene.up);
  if (view.look_from) camera.position = *view.look_from, camera.has_position = true;
  if (view.look_at) camera.look_at = *view.look_at, camera.has_look_at = true;
  camera.fov = view.fov.value_or(camera.fov);
  camera.aperture = view.aperture.value_or(camera.aperture);
  place_camera(scene, settings, camera);

  const Vec3 forward = camera.look_at - camera.position;
  if (!spans_a_view(forward, camera.up))
    throw input_error(
        "camera: it looks along its up vector, or at its own position; move it, or use --orbit 0,90 "
        "to look straight down");
  const double tangent = std::tan(radians(camera.fov) / 2);
  if (view.ortho && camera.ortho_height == 0) camera.ortho_height = 2 * length(forward) * tangent;
  camera.fov = 2 * std::atan(tangent / view.zoom) / radians(1);
  camera.ortho_height /= view.zoom;
  camera.focus_distance = view.focus_distance.value_or(camera.focus_distance);
  if (camera.focus_distance == 0) camera.focus_distance = length(forward);
  camera.has_position = camera.has_look_at = true;
  return camera;
}

}  // namespace raykiln
