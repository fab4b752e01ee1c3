#include "scene/camera_pose.h"

namespace raykiln {

Vec3 CameraPose::point_at(double x, double y, double distance) const {
  const double right = x - principal_point[0], up = principal_point[1] - y;
  if (projection == Projection::panoramic)
    return direction_at(pi - pi * right / principal_point[0], pi / 2 * up / principal_point[1]) * distance;
  if (projection == Projection::orthographic) return {right / focal_length, up / focal_length, -distance};
  return normalize(Vec3{right, up, -focal_length}) * distance;
}

CameraPose pose_of(const Camera& camera, uint32_t width, uint32_t height) {
  const auto [right, up, forward] = view_axes(camera);
  const Transform to_world{right, up, -forward, camera.position};
  if (camera.is_panoramic) return {to_world, Projection::panoramic, double(height), {width / 2.0, height / 2.0}};
  const bool is_orthographic = camera.ortho_height > 0;
  return {to_world,
          is_orthographic ? Projection::orthographic : Projection::perspective,
          height / (is_orthographic ? camera.ortho_height : 2 * std::tan(radians(camera.fov) / 2)),
          {width / 2.0 - camera.shift[0] * height, height / 2.0 + camera.shift[1] * height}};
}

Camera camera_of(const CameraPose& pose, double width, double height) {
  const Transform& axes = pose.to_world;
  Camera camera{
      .position = axes.origin,
      .look_at = axes.origin - normalize(axes.z),
      .up = normalize(axes.y),
      .shift = {(width / 2 - pose.principal_point[0]) / height, (pose.principal_point[1] - height / 2) / height},
      .is_panoramic = pose.projection == Projection::panoramic,
      .mirrored = axes.determinant() < 0};
  if (pose.projection == Projection::orthographic) camera.ortho_height = height / pose.focal_length;
  if (pose.projection == Projection::perspective)
    camera.fov = 2 * std::atan(height / 2 / pose.focal_length) / radians(1);
  return camera;
}

}  // namespace raykiln
