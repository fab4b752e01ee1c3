#include "pack/camera_rays.h"

namespace raykiln {

CameraRays camera_rays(const Camera& camera, const Settings& settings, const Box& objects) {
  const ViewAxes axes = view_axes(camera.look_at - camera.position, camera.up);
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
                  .aspect = double(settings.width) / settings.height,
                  .aperture = camera.aperture,
                  .origin_per_lens = 1 - start / camera.focus_distance,
                  .direction_per_lens = -1 / camera.focus_distance};
  rays.origin = rays.origin_at(camera.shift[0], camera.shift[1]);
  rays.direction = rays.direction_at(camera.shift[0], camera.shift[1]);
  return rays;
}

CameraRecord pack_camera(const CameraRays& rays, const Settings& settings) {
  const Vec3 per_x = rays.axes.right / settings.height, per_y = -rays.axes.up / settings.height;
  return {.origin = to_triple(rays.origin),
          .aperture = float(rays.aperture),
          .origin_per_x = to_triple(per_x * rays.origin_spread),
          .origin_per_lens = float(rays.origin_per_lens),
          .origin_per_y = to_triple(per_y * rays.origin_spread),
          .direction_per_lens = float(rays.direction_per_lens),
          .direction = to_triple(rays.direction),
          .half_width = float(settings.width) / 2,
          .direction_per_x = to_triple(per_x * rays.direction_spread),
          .half_height = float(settings.height) / 2,
          .direction_per_y = to_triple(per_y * rays.direction_spread),
          .gaussian_filter = settings.filter == Filter::gaussian,
          .right = to_triple(rays.axes.right),
          .up = to_triple(rays.axes.up)};
}

}  // namespace raykiln
