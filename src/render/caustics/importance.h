// How much the picture sees of each place, from the vertices of a scout's paths.
#pragma once

#include <vector>

#include "core/vector.h"
#include "shared/frame_records.h"
#include "shared/guide_records.h"

namespace raykiln {

// The height of a pixel at each distance from the camera, times `factor`.
ViewScale pixel_scale(const CameraRecord& camera, double factor);
double length_at(const ViewScale& scale, Vec3 point);

class Importance {
 public:
  // For each path and each unit of area, or of volume in a medium: the sum of the paths' throughputs there, and that of
  // their squares.
  struct Density {
    float plain = 0, squared = 0;
  };

  // The trails are of the first sample.
  Importance(const FrameRecord& frame, const std::vector<TrailRecord>& trails);

  Density at(Vec3 point, bool in_medium) const;
  const std::vector<Vec3>& caster_points() const { return caster_points_; }
  // A twentieth of what the camera sees is nearer than this.
  double near_distance() const { return near_distance_; }

 private:
  struct Cell {
    size_t index;
    double size;
  };
  Cell cell_at(Vec3 point, int level, bool in_medium) const;

  ViewScale cell_size_;
  std::vector<Density> cells_;
  std::vector<Vec3> caster_points_;
  double near_distance_ = 0;
};

}  // namespace raykiln
