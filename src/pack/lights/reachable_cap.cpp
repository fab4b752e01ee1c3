#include "pack/lights/reachable_cap.h"

namespace raykiln {

CapFinder::CapFinder(const Scene& scene, const CameraRays& rays) {
  std::vector<Vec3> starts;
  for (const double y : {-0.5, 0.0, 0.5})
    for (const double x : {-0.5, 0.0, 0.5}) starts.push_back(rays.origin_at(x * rays.aspect, y));

  size_t emitter_count = 1;
  for (const Sphere& sphere : scene.spheres) {
    const Material& material = scene.materials[sphere.material];
    emitter_count += material.emits() ? 1 : 0;
    if (!material.blocks_light()) continue;
    const auto inside = std::count_if(starts.begin(), starts.end(),
                                      [&](Vec3 start) { return length(start - sphere.center) < sphere.radius; });
    if (inside == 0 || inside == std::ssize(starts)) barriers_.push_back({&sphere, inside > 0});
  }

  // Where every pair would take too long, the largest spheres are the ones that matter.
  constexpr size_t affordable_pairs = 20'000'000;
  const size_t kept = std::max<size_t>(16, affordable_pairs / emitter_count);
  if (barriers_.size() <= kept) return;
  std::stable_sort(barriers_.begin(), barriers_.end(),
                   [](const Barrier& a, const Barrier& b) { return a.sphere->radius > b.sphere->radius; });
  barriers_.resize(kept);
}

Cap CapFinder::reachable_cap(const Sphere& emitter) const {
  Cap smallest;
  for (const auto& [barrier, camera_is_inside] : barriers_) {
    const Vec3 offset = barrier->center - emitter.center;
    const double distance = length(offset);
    if (distance == 0) {
      const bool hidden = camera_is_inside ? emitter.radius > barrier->radius : emitter.radius < barrier->radius;
      if (hidden) return {.height = 0};
      continue;
    }
    // The two meet in a circle at this cosine from the line of centres.
    const double cosine = (square(emitter.radius) + (distance - barrier->radius) * (distance + barrier->radius)) /
                          (2 * emitter.radius * distance);
    const double side = camera_is_inside ? 1 : -1, height = std::max(0.0, 1 - side * cosine);
    if (height < smallest.height) smallest = {offset * (side / distance), height};
  }
  return smallest;
}

}  // namespace raykiln
