#include "pack/lights/light_tree.h"

#include "support/catch.h"

using namespace raykiln;

// Checks the node for the lights from `first` up to `end`, and returns its depth.
static int checked_depth(const std::vector<LightNodeRecord>& nodes, const std::vector<LocalLight>& lights,
                         uint32_t index, uint32_t first, uint32_t end) {
  const LightNodeRecord& node = nodes.at(index);
  REQUIRE((first < node.split && node.split < end));
  double left = 0, total = 0;
  for (uint32_t i = first; i < end; i++) total += lights[i].intensity, left += i < node.split ? lights[i].intensity : 0;
  REQUIRE(node.left_share == Approx(left / total));
  REQUIRE((node.left == 0) == (node.split - first == 1));
  REQUIRE((node.right == 0) == (end - node.split == 1));
  return 1 + std::max(node.left == 0 ? 0 : checked_depth(nodes, lights, node.left, first, node.split),
                      node.right == 0 ? 0 : checked_depth(nodes, lights, node.right, node.split, end));
}

TEST_CASE("a light tree holds each light once and stays shallow however they lie") {
  constexpr uint32_t count = 1000;
  const double growth = GENERATE(1.0, 1.0001, 1.03);  // all in one place, evenly spaced, ever further apart
  std::vector<LocalLight> lights;
  lights.reserve(count);
  for (uint32_t i = 0; i < count; i++)
    lights.push_back({.center = {std::pow(growth, i), 0, 0}, .radius = 0, .intensity = 1.0 + i % 9});
  const std::vector<LightNodeRecord> nodes = build_light_tree(lights);
  CHECK(nodes.size() == count - 1);
  CHECK(checked_depth(nodes, lights, 0, 0, count) <= 28);
}
