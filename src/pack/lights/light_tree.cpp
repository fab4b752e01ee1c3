#include "pack/lights/light_tree.h"

#include <algorithm>

namespace raykiln {
namespace {

struct Cluster {
  Box box;
  double intensity = 0;

  void add(const LocalLight& light) {
    box.extend(Box{light.center - Vec3::all(light.radius), light.center + Vec3::all(light.radius)});
    intensity += light.intensity;
  }
  // A cluster is a poor stand-in for its lights when it is both bright and wide.
  double cost() const { return intensity * dot(box.size(), box.size()); }
};

// Sorts the lights along their longest axis, and returns how many go to the left.
size_t split_lights(std::span<LocalLight> lights) {
  Box centers;
  for (const LocalLight& light : lights) centers.extend(light.center);
  const int axis = centers.longest_axis();
  std::stable_sort(lights.begin(), lights.end(),
                   [&](const LocalLight& a, const LocalLight& b) { return a.center[axis] < b.center[axis]; });

  std::vector<double> costs(lights.size());
  Cluster left, right;
  for (size_t i = 1; i < lights.size(); i++) {
    left.add(lights[i - 1]);
    right.add(lights[lights.size() - i]);
    costs[i] += left.cost();
    costs[lights.size() - i] += right.cost();
  }
  // Neither side gets less than a quarter, which bounds the depth.
  const auto margin = std::max<ptrdiff_t>(1, std::ssize(lights) / 4);
  return std::min_element(costs.begin() + margin, costs.end() - margin + 1) - costs.begin();
}

struct Summary {
  Triple center;
  float radius_squared;
  double intensity;
};

// The centre of power, and the mean squared distance of the light from it.
Summary summarize(std::span<const LocalLight> lights) {
  double intensity = 0, spread = 0;
  Vec3 center;
  for (const LocalLight& light : lights) intensity += light.intensity, center += light.center * light.intensity;
  center = center / intensity;
  for (const LocalLight& light : lights)
    spread += light.intensity * (dot(light.center - center, light.center - center) + square(light.radius) / 2);
  return {to_triple(center), float(spread / intensity), intensity};
}

uint32_t build_node(std::span<LocalLight> lights, size_t first, std::vector<LightNodeRecord>& nodes) {
  if (lights.size() < 2) return 0;
  const auto index = uint32_t(nodes.size());
  nodes.emplace_back();
  const size_t count = split_lights(lights);
  const Summary left = summarize(lights.first(count)), right = summarize(lights.subspan(count));
  const uint32_t left_node = build_node(lights.first(count), first, nodes);
  const uint32_t right_node = build_node(lights.subspan(count), first + count, nodes);
  nodes[index] = {.left_center = left.center,
                  .left_radius_squared = left.radius_squared,
                  .right_center = right.center,
                  .right_radius_squared = right.radius_squared,
                  .left_share = float(left.intensity / (left.intensity + right.intensity)),
                  .split = uint32_t(first + count),
                  .left = left_node,
                  .right = right_node};
  return index;
}

FacingRecord facing_of_group(std::span<const LocalLight> lights, Vec3 center) {
  double intensity = 0, deepest = 0, mean_square = 0;
  Vec3 normal;
  for (const LocalLight& light : lights) intensity += light.intensity, normal += light.facing * light.intensity;
  normal = normal / intensity;
  for (const LocalLight& light : lights) {
    if (dot(light.facing, normal) <= 0) continue;
    const double reach = light.radius * length(normal - light.facing * dot(normal, light.facing));
    const double depth = std::max(0.0, dot(normal, center - light.center) + reach);
    deepest = std::max(deepest, depth), mean_square += square(depth) * light.intensity / intensity;
  }
  // Lights beyond 20 times the typical depth have under a 400th of the power, which the kernels allow for anyway.
  return {to_triple(normal), float(std::min(deepest, 20 * std::sqrt(mean_square)))};
}

// `lights` are those of the node, and start at `first`.
void face_node(std::span<const LightNodeRecord> nodes, size_t index, std::span<const LocalLight> lights, size_t first,
               std::vector<FacingRecord>& facings) {
  const LightNodeRecord& node = nodes[index];
  const std::span left = lights.first(node.split - first), right = lights.subspan(node.split - first);
  facings[2 * index] = facing_of_group(left, to_vector(node.left_center));
  facings[2 * index + 1] = facing_of_group(right, to_vector(node.right_center));
  if (node.left != 0) face_node(nodes, node.left, left, first, facings);
  if (node.right != 0) face_node(nodes, node.right, right, node.split, facings);
}

}  // namespace

std::vector<LightNodeRecord> build_light_tree(std::vector<LocalLight>& lights) {
  std::vector<LightNodeRecord> nodes;
  build_node(lights, 0, nodes);
  return nodes;
}

std::vector<FacingRecord> find_facings(std::span<const LightNodeRecord> nodes, std::span<const LocalLight> lights) {
  if (nodes.empty() || std::ranges::all_of(lights, [](const LocalLight& light) { return light.facing == Vec3{}; }))
    return {};
  std::vector<FacingRecord> facings(2 * nodes.size());
  face_node(nodes, 0, lights, 0, facings);
  return facings;
}

}  // namespace raykiln
