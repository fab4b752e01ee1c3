// Where a picture is taken from. Angles are in degrees.
#pragma once

#include <array>
#include <string>

#include "core/vector.h"

namespace raykiln {

struct Camera {
  std::string name;
  Vec3 position, look_at{0, 0, -1}, up{0, 1, 0};
  double fov = 40;    // vertical
  double aspect = 0;  // of the frame that its file gives it, which a picture of any shape then holds; none when 0
  std::array<double, 2> shift{};                 // right and up, in image heights
  double near = 0;                               // along the view axis
  double aperture = 0;                           // the lens's radius
  double focus_distance = 0;                     // at look_at when 0
  double ortho_height = 0;                       // perspective when 0
  bool has_position = true, has_look_at = true;  // otherwise they are chosen to frame the objects
  bool from_model = false;                       // it came with a model file, and its look_at is only a direction
  bool is_panoramic = false;                     // it sees all round, by longitude and latitude
  bool mirrored = false;                         // left and right change places
};

struct ViewAxes {
  Vec3 right, up, forward;
};

inline ViewAxes view_axes(Vec3 forward, Vec3 up) {
  forward = normalize(forward);
  const Vec3 right = normalize(cross(forward, up));
  return {right, cross(right, forward), forward};
}

// Left-handed for a mirrored camera.
inline ViewAxes view_axes(const Camera& camera) {
  ViewAxes axes = view_axes(camera.look_at - camera.position, camera.up);
  if (camera.mirrored) axes.right = -axes.right;
  return axes;
}

// Whether the two fix a view: neither is zero, and they are not parallel.
inline bool spans_a_view(Vec3 forward, Vec3 up) { return length(cross(normalize(forward), normalize(up))) > 1e-9; }

}  // namespace raykiln
