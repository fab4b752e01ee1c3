#include "scene/camera_rays.h"

namespace raykiln {

CameraRays camera_rays(const Camera& camera, const Settings& settings, const Box& objects) {
  const ViewAxes axes = view_axes(camera);
  const double aspect = double(settings.width) / settings.height;
  // A linear map fits a panorama only near the middle, which is enough to tell how large things look.
  if (camera.is_panoramic) return {axes, camera.position, axes.forward, 0, pi, aspect, 0, 1, -1};
  double start = camera.near;
  if (!objects.empty()) {
    const double nearest =
        dot(objects.center() - camera.position, axes.forward) - dot(objects.size(), abs(axes.forward)) / 2;
    start = std::max(start, nearest - 0.01 * length(objects.size()));
  }
  const double spread = camera.ortho_height > 0 ? 0 : 2 * std::tan(radians(camera.fov) / 2);
  CameraRays rays{.axes = axes,
                  .origin = camera.position + axes.forward * start,
                  .direction = axes.forward,
                  .origin_spread = camera.ortho_height + spread * start,
                  .direction_spread = spread,
                  .aspect = aspect,
                  .aperture = camera.aperture,
                  .origin_per_lens = 1 - start / camera.focus_distance,
                  .direction_per_lens = -1 / camera.focus_distance};
  rays.origin = rays.origin_at(camera.shift[0], camera.shift[1]);
  rays.direction = rays.direction_at(camera.shift[0], camera.shift[1]);
  return rays;
}

}  // namespace raykiln
