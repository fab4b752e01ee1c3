// A camera as computer vision has it: a matrix, and a projection in pixels.
#pragma once

#include <cstdint>

#include "core/transform.h"
#include "scene/camera.h"

namespace raykiln {

enum class Projection { perspective, orthographic, panoramic };

// As in OpenGL and NeRF, x is right, y is up, and it looks along -z. Pixels count right and down from the top left
// corner.
struct CameraPose {
  Transform to_world;
  Projection projection = Projection::perspective;
  // Pixels for a unit of the tangent; or of length, if it is orthographic; or for half a turn, as Nerfstudio has it.
  double focal_length = 1;
  std::array<double, 2> principal_point{};

  // In the camera's own space, at this distance along the pixel's ray.
  Vec3 point_at(double x, double y, double distance) const;
};

CameraPose pose_of(const Camera& camera, uint32_t width, uint32_t height);
Camera camera_of(const CameraPose& pose, double width, double height);

}  // namespace raykiln
