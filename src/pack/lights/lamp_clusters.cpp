#include "pack/lights/lamp_clusters.h"

#include <algorithm>

#include "pack/lights/light_traits.h"

namespace raykiln {
namespace {

constexpr size_t most_clusters = 16;
// In units of about the view's size. Lamps that lie closer together aim alike.
constexpr double smallest_cluster = 0.05;

// Of what its photons start from, seen from afar. They start anywhere on a sphere, even where little of it shows.
double projected_area(const LocalLight& light, double peak_radiance) {
  const LightRecord& record = light.record;
  if (kind_of(record) == LIGHT_POINT) return 0;
  if (kind_of(record) == LIGHT_SPHERE) return pi * square(double(record.size));
  return light.intensity / (kind_of(record) == LIGHT_GROUP ? peak_radiance : mean(to_vector(record.emission)));
}

LampCluster make_cluster(uint32_t node, uint32_t first, uint32_t end, std::span<const LocalLight> lights,
                         double peak_radiance) {
  LampCluster cluster{.root = end - first > 1 ? node : NO_INDEX, .first = first, .end = end};
  for (const LocalLight& light : lights.subspan(first, end - first)) {
    cluster.box.extend({light.center - Vec3::all(light.radius), light.center + Vec3::all(light.radius)});
    cluster.intensity += light.intensity;
    cluster.area += projected_area(light, peak_radiance);
  }
  return cluster;
}

double need_to_split(const LampCluster& cluster) {
  const double size = length(cluster.box.size());
  return cluster.root == NO_INDEX || size < smallest_cluster ? 0 : size * cluster.intensity;
}

}  // namespace

std::vector<LampCluster> cluster_lamps(std::span<const LightNodeRecord> nodes, std::span<const LocalLight> lights,
                                       double peak_radiance) {
  if (lights.empty()) return {};
  std::vector<LampCluster> clusters{make_cluster(0, 0, uint32_t(lights.size()), lights, peak_radiance)};
  while (clusters.size() < most_clusters) {
    LampCluster& widest = *std::ranges::max_element(clusters, {}, need_to_split);
    if (need_to_split(widest) == 0) break;
    const LightNodeRecord& node = nodes[widest.root];
    const LampCluster right = make_cluster(node.right, node.split, widest.end, lights, peak_radiance);
    widest = make_cluster(node.left, widest.first, node.split, lights, peak_radiance);
    clusters.push_back(right);
  }
  return clusters;
}

}  // namespace raykiln
