#include "scene/strays.h"

#include <algorithm>
#include <utility>

#include "core/sample_indices.h"

namespace raykiln {
namespace {

// A dense statue on a floor of two triangles has few far vertices too, but they span a surface that fills the view.
bool meshes_fill(const Scene& scene, const Box& box) {
  std::vector<double> areas(scene.meshes.size());
  for (size_t i = 0; i < areas.size(); i++) {
    const Mesh& mesh = scene.meshes[i];
    const auto at = [&](uint32_t vertex) { return mesh.positions[vertex].as<double>(); };
    for (const auto& [a, b, c] : mesh.triangles) areas[i] += length(cross(at(b) - at(a), at(c) - at(a))) / 2;
  }
  double area = 0;
  for (const Instance& instance : scene.instances)
    area += areas[instance.mesh] * square(std::cbrt(instance.transform.determinant()));
  constexpr double least_share = 0.01;
  return area > least_share * dot(box.size(), box.size());
}

}  // namespace

std::vector<Box> sample_points(const Scene& scene) {
  std::vector<size_t> ends;  // of the instances, and then of the sets
  const auto add = [&](size_t count) { ends.push_back(count + (ends.empty() ? 0 : ends.back())); };
  for (const Instance& instance : scene.instances) add(scene.meshes[instance.mesh].positions.size());
  for (const ParticleSet& set : scene.particles) add(set.particles.size());

  std::vector<Box> sample;
  for (const size_t point : sample_indices(ends.empty() ? 0 : ends.back(), 4096)) {
    const size_t owner = std::ranges::upper_bound(ends, point) - ends.begin();
    const size_t index = point - (owner > 0 ? ends[owner - 1] : 0);
    Sphere ball{.radius = 0};
    if (owner < scene.instances.size()) {
      const Instance& instance = scene.instances[owner];
      ball.center = instance.transform.point(scene.meshes[instance.mesh].positions[index].as<double>());
    } else {
      const ParticleSet& set = scene.particles[owner - scene.instances.size()];
      ball = {set.origin + set.particles[index].center.as<double>(), set.particles[index].radius};
    }
    if (is_finite(bounds(ball).size())) sample.push_back(bounds(ball));
  }
  return sample;
}

Box without_outermost(std::vector<Box> boxes, size_t count) {
  Box rest;
  if (boxes.size() <= count) return rest;
  const auto outermost = boxes.begin() + ptrdiff_t(count);
  for (int axis = 0; axis < 3; axis++) {
    std::ranges::nth_element(boxes, outermost, {}, [&](const Box& box) { return box.lower[axis]; });
    rest.lower[axis] = outermost->lower[axis];
    std::ranges::nth_element(boxes, outermost, {}, [&](const Box& box) { return -box.upper[axis]; });
    rest.upper[axis] = outermost->upper[axis];
  }
  return rest;
}

StrayFence::StrayFence(const Scene& scene) {
  constexpr size_t smallest_crowd = 8;
  const std::vector<Box> sample = sample_points(scene);
  if (sample.size() < smallest_crowd) return;
  // The more they are, the further away they have to be.
  constexpr std::pair<double, double> shares_and_distances[] = {{0.01, 5}, {0.1, 20}, {0.25, 100}};
  const Box all_space = box_;
  for (const auto& [share, crowds_away] : shares_and_distances) {
    const size_t corners_of_a_triangle = std::min<size_t>(sample.size() / 8, 3);
    const Box crowd = without_outermost(sample, std::max(size_t(share * double(sample.size())), corners_of_a_triangle));
    const Vec3 margin = Vec3::all(crowds_away * length(crowd.size()));
    if (margin.x > 0) box_ = {max(box_.lower, crowd.lower - margin), min(box_.upper, crowd.upper + margin)};
  }

  Box meshes;
  for (const Box& instance : instance_bounds(scene)) meshes.extend(instance);
  if (!meshes.empty() && !(admits(meshes.lower, 0) && admits(meshes.upper, 0)) && meshes_fill(scene, meshes))
    box_ = all_space;
}

}  // namespace raykiln
