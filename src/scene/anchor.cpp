#include "scene/anchor.h"

#include <algorithm>

#include "core/sample_indices.h"
#include "scene/camera_rays.h"
#include "scene/strays.h"

namespace raykiln {
namespace {

double distance_to(const Sphere& sphere, Vec3 origin, Vec3 direction) {
  const double middle = dot(sphere.center - origin, direction);
  const Vec3 miss = sphere.center - origin - direction * middle;
  const double half_chord_squared = square(sphere.radius) - dot(miss, miss);
  if (half_chord_squared < 0) return infinity;
  const double half_chord = std::sqrt(half_chord_squared);
  return middle > half_chord ? middle - half_chord : middle > -half_chord ? middle + half_chord : infinity;
}

// From inside a box, halfway to its far side is the best guess at what is seen.
double distance_to(const Box& box, Vec3 origin, Vec3 direction) {
  double enter = 0, leave = infinity;
  for (int axis = 0; axis < 3; axis++) {
    const double a = (box.lower[axis] - origin[axis]) / direction[axis];
    const double b = (box.upper[axis] - origin[axis]) / direction[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter > leave || leave <= 0 ? infinity : enter > 0 ? enter : leave / 2;
}

// A stray particle would otherwise put the origin into the void between it and the rest.
Box crowded_part(const ParticleSet& set) {
  std::vector<Box> sample;
  for (const size_t index : sample_indices(set.particles.size(), 1024)) {
    const Particle& particle = set.particles[index];
    const Box box = bounds(Sphere{set.origin + particle.center.as<double>(), particle.radius});
    if (is_finite(box.size())) sample.push_back(box);
  }
  const size_t outermost = (sample.size() + 28) / 32;
  return without_outermost(std::move(sample), outermost);
}

// One of the points that a few camera rays hit, taking all but spheres as their boxes.
Vec3 point_in_view(const Scene& scene, const CameraRays& rays) {
  std::vector<Box> boxes = instance_bounds(scene);
  const Box fence = StrayFence(scene).box();
  for (Box& box : boxes) box = {max(box.lower, fence.lower), min(box.upper, fence.upper)};
  std::erase_if(boxes, [](const Box& box) { return !(min_component(box.size()) >= 0); });
  for (const Box& box : lattice_bounds(scene)) boxes.push_back(box);
  for (const Quad& quad : scene.quads) boxes.push_back(bounds(quad));
  for (const Box& box : general_shape_bounds(scene)) boxes.push_back(box);
  for (const ParticleSet& set : scene.particles)
    if (const Box box = crowded_part(set); !box.empty()) boxes.push_back(box);

  std::vector<std::pair<double, Vec3>> hits;
  constexpr double probes[] = {-0.3, -0.15, 0, 0.15, 0.3};
  for (const double y : probes) {
    for (const double x : probes) {
      const Vec3 origin = rays.origin_at(x * rays.aspect, y),
                 direction = normalize(rays.direction_at(x * rays.aspect, y));
      double distance = infinity;
      for (const Sphere& sphere : scene.spheres) distance = std::min(distance, distance_to(sphere, origin, direction));
      for (const Box& box : boxes) distance = std::min(distance, distance_to(box, origin, direction));
      if (distance < infinity) hits.emplace_back(distance, origin + direction * distance);
    }
  }
  if (hits.empty()) return rays.origin;
  // Nearer than the median, since a sky or a horizon may fill most of the picture.
  const auto chosen = hits.begin() + std::ssize(hits) / 4;
  std::nth_element(hits.begin(), chosen, hits.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  return chosen->second;
}

}  // namespace

Camera Anchor::to_device(Camera moved) const {
  moved.position = to_device(moved.position);
  moved.look_at = to_device(moved.look_at);
  for (double* length : {&moved.near, &moved.aperture, &moved.focus_distance, &moved.ortho_height}) *length *= scale();
  return moved;
}

bool Anchor::can_stand_in_for(const Anchor& ideal) const {
  constexpr double tolerance = 4;  // two bits of a float
  return length(origin - ideal.origin) < tolerance * ideal.view_radius && view_radius < tolerance * ideal.view_radius &&
         ideal.view_radius < tolerance * view_radius;
}

Anchor find_anchor(const Scene& scene, const Camera& camera, const Settings& settings) {
  const CameraRays rays = camera_rays(camera, settings, loose_bounds(scene));
  const Vec3 origin = point_in_view(scene, rays);
  const double radius = length(origin - rays.origin) + rays.origin_spread * std::hypot(1, rays.aspect) / 2;
  return {camera, origin, radius > 0 ? radius : camera.focus_distance};
}

}  // namespace raykiln
