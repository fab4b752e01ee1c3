#include "staging/framing.h"

#include "core/reduce.h"
#include "scene/subject.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

constexpr double frame_fill = 0.9;

// How far balls reach from a point in some directions, each measured in that direction's own length.
class Reach {
 public:
  enum Side { right, left, top, bottom, front, side_count };

  // With an axis, the balls count wherever a turn about it takes them.
  Reach(Vec3 origin, const std::array<Vec3, side_count>& directions, std::optional<Vec3> axis)
      : origin_(origin), axis_(axis), directions_(directions) {
    reaches_.fill(-infinity);
    for (int i = 0; i < side_count; i++) {
      lengths_[i] = length(directions[i]);
      level_lengths_[i] = axis ? length(cross(directions[i], *axis)) : 0;
    }
  }

  void add(Vec3 center, double radius) {
    Vec3 offset = center - origin_;
    size_ = std::max(size_, length(offset) + radius);
    double swing = 0;
    if (axis_) swing = length(cross(offset, *axis_)), offset = *axis_ * dot(offset, *axis_);
    for (int i = 0; i < side_count; i++)
      reaches_[i] =
          std::max(reaches_[i], dot(offset, directions_[i]) + radius * lengths_[i] + swing * level_lengths_[i]);
  }

  void extend(const Reach& other) {
    size_ = std::max(size_, other.size_);
    for (int i = 0; i < side_count; i++) reaches_[i] = std::max(reaches_[i], other.reaches_[i]);
  }

  // An empty subject, or a single point, counts as a unit square.
  double toward(int side) const { return size_ > 0 ? reaches_[side] : side == front ? 0 : 1; }
  double size() const { return size_ > 0 ? size_ : 1; }

 private:
  Vec3 origin_;
  std::optional<Vec3> axis_;
  std::array<Vec3, side_count> directions_;
  std::array<double, side_count> lengths_{}, level_lengths_{}, reaches_{};
  double size_ = 0;
};

void measure_subject(const Scene& scene, Reach& reach) {
  const StrayFence fence(scene);
  for_each_subject_ball(scene, fence, [&](Vec3 center, double radius) { reach.add(center, radius); });
  for (const ParticleSet& set : scene.particles)
    reach = parallel_reduce(set.particles.size(), reach, [&](Reach& part, size_t i) {
      const Vec3 center = set.origin + set.particles[i].center.as<double>();
      if (fence.admits(center, set.particles[i].radius)) part.add(center, set.particles[i].radius);
    });
}

}  // namespace

const Box& Subject::bounds() const {
  if (!bounds_) {
    Box box;
    for_each_frame([&](const Scene& scene) { box.extend(subject_bounds(scene)); });
    bounds_ = box;
  }
  return *bounds_;
}

void frame_from_all_sides(const Subject& subject, const Settings& settings, Camera& camera) {
  const Vec3 outward = normalize(camera.position - camera.look_at);
  Reach reach(camera.look_at, {outward, outward, outward, outward, outward}, std::nullopt);
  subject.for_each_frame([&](const Scene& scene) { measure_subject(scene, reach); });
  const double narrowing = std::min(1.0, double(settings.width) / settings.height), radius = reach.size() / 0.97;
  const double half_angle = std::atan(std::tan(radians(camera.fov) / 2) * settings.view.zoom * narrowing);
  if (camera.ortho_height > 0) camera.ortho_height = 2 * radius / narrowing / settings.view.zoom;
  camera.position = camera.look_at + outward * (radius / std::sin(half_angle));
  camera.focus_distance = settings.view.focus_distance.value_or(length(camera.position - camera.look_at));
}

void frame_subject(const Subject& subject, const Settings& settings, UpAxis up, Vec3 forward, Camera& camera) {
  const ViewAxes axes = view_axes(forward, camera.up);
  const bool ortho = settings.view.ortho || camera.ortho_height > 0;
  const double aspect = double(settings.width) / settings.height;
  const double tangent = ortho ? 0 : std::tan(radians(camera.fov) / 2) * frame_fill;

  // The subject may reach only this share as far to the left as to the right.
  const double leftward = std::min(1.0, (1 - 2 * settings.view.left_margin) / frame_fill);

  // The normals of the frustum's sides.
  const Vec3 wide = forward * (tangent * aspect), high = forward * tangent;
  Reach reach(camera.look_at,
              {axes.right - wide, -axes.right - wide * leftward, axes.up - high, -axes.up - high, -forward},
              settings.sequence.turntable > 0 ? std::optional(up_vector(up)) : std::nullopt);
  subject.for_each_frame([&](const Scene& scene) { measure_subject(scene, reach); });

  const auto fit = [&](Vec3 sideways, double ahead, double behind, double room_behind) {
    if (camera.has_look_at) return std::max(ahead, behind / room_behind);
    camera.look_at += sideways * ((ahead - behind) / 2);
    return (ahead + behind) / (1 + room_behind);
  };
  const double across = fit(axes.right, reach.toward(Reach::right), reach.toward(Reach::left), leftward);
  const double upward = fit(axes.up, reach.toward(Reach::top), reach.toward(Reach::bottom), 1);
  const double size = reach.size(), half_height = std::max({across / aspect, upward, size * 1e-6});
  if (!camera.has_look_at) camera.look_at += axes.right * (half_height * aspect * (leftward - 1) / 2);
  if (ortho && camera.ortho_height == 0) camera.ortho_height = 2 * half_height / frame_fill;
  const double distance = std::max(ortho ? 3 * size : half_height / tangent, 0.05 * size + reach.toward(Reach::front));
  camera.position = camera.look_at - forward * distance;
}

}  // namespace raykiln
