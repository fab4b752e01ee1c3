#include "render/caustics/importance.h"

#include <algorithm>
#include <array>

#include "accel/record_values.h"

namespace raykiln {
namespace {

constexpr int importance_bits = 17;
constexpr double cells_across_view = 24;
// Coarser cells fill in where no path came by chance.
constexpr std::array<float, 3> level_shares{0.6f, 0.3f, 0.1f};

}  // namespace

ViewScale pixel_scale(const CameraRecord& camera, double factor) {
  return {.eye = camera.origin,
          .at_eye = float(factor * length(to_vector(camera.origin_per_y))),
          .per_distance = float(factor * length(to_vector(camera.direction_per_y))),
          .least = 1e-7f};
}

double length_at(const ViewScale& scale, Vec3 point) {
  return std::max<double>(scale.at_eye + scale.per_distance * length(point - to_vector(scale.eye)), scale.least);
}

Importance::Importance(const FrameRecord& frame, const std::vector<TrailRecord>& trails)
    : cell_size_(pixel_scale(frame.camera, frame.height / cells_across_view)), cells_(1 << importance_bits) {
  std::vector<double> distances;
  for (size_t i = 0; i < trails.size(); i += TRAIL_LENGTH)
    if (trails[i].sample == 1) distances.push_back(length(to_vector(trails[i].position) - to_vector(cell_size_.eye)));
  if (distances.empty()) return;
  const auto near = distances.begin() + std::ssize(distances) / 20;
  std::ranges::nth_element(distances, near);
  near_distance_ = *near;
  cell_size_.least = std::max(cell_size_.least, float(cell_size_.at_eye + cell_size_.per_distance * near_distance_));

  const float per_path = float(TRAIL_LENGTH) / float(trails.size());
  for (const TrailRecord& vertex : trails) {
    if (vertex.sample != 1) continue;
    const Vec3 point = to_vector(vertex.position);
    if ((vertex.traits & TRAIL_CASTS) != 0) caster_points_.push_back(point);
    for (int level = 0; (vertex.traits & TRAIL_RECEIVES) != 0 && level < std::ssize(level_shares); level++) {
      Density& density = cells_[cell_at(point, level, (vertex.traits & TRAIL_IN_MEDIUM) != 0).index];
      density.plain += vertex.throughput * per_path;
      density.squared += square(vertex.throughput) * per_path;
    }
  }
}

Importance::Cell Importance::cell_at(Vec3 point, int level, bool in_medium) const {
  const int exponent = std::ilogb(length_at(cell_size_, point)) + 1 + 2 * level;
  const double side = std::ldexp(1.0, exponent);
  auto key = uint64_t(exponent) * 8 + (in_medium ? 4 : 0) + level;
  for (int axis = 0; axis < 3; axis++)
    key = (key + uint64_t(std::llround(point[axis] / side + 0.37))) * 0x9e3779b97f4a7c15 ^ key >> 29;
  return {size_t(key * 0x9e3779b97f4a7c15 >> (64 - importance_bits)), square(side) * (in_medium ? side : 1)};
}

Importance::Density Importance::at(Vec3 point, bool in_medium) const {
  Density sum;
  for (int level = 0; level < std::ssize(level_shares); level++) {
    const auto [index, size] = cell_at(point, level, in_medium);
    sum.plain += float(level_shares[level] * cells_[index].plain / size);
    sum.squared += float(level_shares[level] * cells_[index].squared / size);
  }
  return sum;
}

}  // namespace raykiln
