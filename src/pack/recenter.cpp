#include "pack/recenter.h"

#include "accel/sample_indices.h"
#include "core/threads.h"
#include "pack/camera_rays.h"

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
  Box crowded;
  const auto outermost = sample.begin() + (std::ssize(sample) + 28) / 32;
  for (int axis = 0; axis < 3 && !sample.empty(); axis++) {
    std::ranges::nth_element(sample, outermost, {}, [&](const Box& box) { return box.lower[axis]; });
    crowded.lower[axis] = outermost->lower[axis];
    std::ranges::nth_element(sample, outermost, {}, [&](const Box& box) { return -box.upper[axis]; });
    crowded.upper[axis] = outermost->upper[axis];
  }
  return crowded;
}

// One of the points that a few camera rays hit, taking all but spheres as their boxes.
Vec3 point_in_view(const Scene& scene, const CameraRays& rays) {
  std::vector<Box> boxes = instance_bounds(scene);
  for (const Box& box : voxel_bounds(scene)) boxes.push_back(box);
  for (const Quad& quad : scene.quads) boxes.push_back(bounds(quad));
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

void move_and_scale(ParticleSet& set, Vec3 origin, double scale) {
  const Vec3 shift = set.origin - origin;
  set.origin = {};
  parallel_for(set.particles.size(), 1 << 16, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      set.particles[i] = {((set.exact_center(i) + shift) * scale).as<float>(), float(set.particles[i].radius * scale)};
  });
  set.remainders = std::vector<Vec3f>();
}

void move_and_scale(Scene& scene, Camera& camera, Vec3 origin, double scale) {
  const auto move = [&](Vec3& point) { point = (point - origin) * scale; };
  for (Sphere& sphere : scene.spheres) move(sphere.center), sphere.radius *= scale;
  for (ParticleSet& set : scene.particles) move_and_scale(set, origin, scale);
  for (Quad& quad : scene.quads)
    move(quad.corner), quad.edge_u = quad.edge_u * scale, quad.edge_v = quad.edge_v * scale;
  const Transform change = scaling(Vec3::all(scale)) * translation(-origin);
  for (Instance& instance : scene.instances) instance.transform = change * instance.transform;
  for (VoxelInstance& instance : scene.voxel_instances) instance.transform = change * instance.transform;
  for (Material& material : scene.materials) material.absorption = material.absorption / scale;
  for (Light& light : scene.lights) {
    move(light.position);
    if (light.type != LightType::directional) light.strength = light.strength * square(scale);
  }
  move(camera.position);
  move(camera.look_at);
  for (double* length : {&camera.near, &camera.aperture, &camera.focus_distance, &camera.ortho_height})
    *length *= scale;
}

}  // namespace

double recenter(Scene& scene, Camera& camera, const Settings& settings) {
  const CameraRays rays = camera_rays(camera, settings, loose_bounds(scene));
  const Vec3 origin = point_in_view(scene, rays);
  double radius = length(origin - rays.origin) + rays.origin_spread * std::hypot(1, rays.aspect) / 2;
  if (radius == 0) radius = camera.focus_distance;
  const double scale = std::ldexp(1.0, -std::ilogb(radius));
  move_and_scale(scene, camera, origin, scale);
  return radius * scale;
}

}  // namespace raykiln
