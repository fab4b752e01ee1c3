#include <cstring>

#include "accel/bvh/forest.h"
#include "accel/bvh_scenes.h"
#include "core/threads.h"
#include "support/catch.h"

namespace raykiln::test {
namespace {

using bvh::Tree;
using bvh::TreeNode;

// The entries that wait when a ray hits every box and takes the worst way down.
uint32_t stack_need(const Tree& tree, const TreeNode& node) {
  if (node.is_leaf) return 0;
  uint32_t deepest = 0;
  for (const TreeNode& child : tree.children(node)) deepest = std::max(deepest, stack_need(tree, child));
  return node.count - 1 + deepest;
}

size_t distinct_primitives(Tree tree) {
  std::ranges::sort(tree.primitives);
  return std::unique(tree.primitives.begin(), tree.primitives.end()) - tree.primitives.begin();
}

Bvh build_on_threads(unsigned threads, const BvhInput& input, BvhLayout layout) {
  set_thread_count(threads);
  Bvh bvh = build_bvh(input, layout);
  set_thread_count(0);
  return bvh;
}

}  // namespace

TEST_CASE("a BVH has the same bytes on any number of threads", "[repetitive]") {
  const BvhLayout layout = GENERATE(BvhLayout::wide, BvhLayout::compact);
  const size_t count = GENERATE(20'000, 300'000);  // with and without refinement
  RandomPoints random;
  const Mesh mesh = triangle_soup(random, count, 0.02);
  const Bvh one = build_on_threads(1, {.meshes = {view(mesh)}}, layout);
  const Bvh five = build_on_threads(5, {.meshes = {view(mesh)}}, layout);
  REQUIRE(one.rows.size() == five.rows.size());
  CHECK(std::memcmp(one.rows.data(), five.rows.data(), one.rows.size() * sizeof(float4)) == 0);
}

TEST_CASE("the BVH of a large mesh takes under 90 bytes a triangle") {
  const BvhLayout layout = GENERATE(BvhLayout::wide, BvhLayout::compact);
  const Mesh mesh = closed_mesh(160, [](Vec3 point) { return normalize(point); });
  CHECK(build_bvh({.meshes = {view(mesh)}}, layout).rows.size() * sizeof(float4) < 90 * mesh.triangles.size());
}

TEST_CASE("an instance adds little more than its transform to a BVH") {
  const BvhLayout layout = GENERATE(BvhLayout::wide, BvhLayout::compact);
  RandomPoints random;
  const Mesh mesh = triangle_soup(random, 1000, 0.1);
  BvhInput input{.shapes = {view(mesh)}};
  for (uint32_t id = 0; id < 20'000; id++) input.instances.push_back({0, translation(random.in_cube(100)), id});
  CHECK(build_bvh(input, layout).rows.size() * sizeof(float4) < 140 * input.instances.size());
}

TEST_CASE("awkward meshes give trees that hold every triangle and fit the stack") {
  bvh::TreeLimits limits = GENERATE(bvh::wide_layout.limits, bvh::compact_layout.limits);
  limits.stack_size = GENERATE_COPY(limits.stack_size, bvh::max_height + 2);
  for (const Mesh& mesh : awkward_meshes()) {
    const Tree tree = bvh::build_forest({.meshes = {view(mesh)}}, limits).triangles;
    CHECK(stack_need(tree, tree.nodes[0]) <= limits.stack_size - 2);
    CHECK(distinct_primitives(tree) == mesh.triangles.size());
  }
}

TEST_CASE("a binary tree of exponentially spaced boxes stops at the greatest height") {
  std::vector<bvh::Fragment> fragments;
  for (uint32_t index = 0; index < 3000; index++) {
    Vec3f corner;
    corner[int(index % 3)] = std::exp2(float(index) / 25 - 62);
    fragments.push_back({{corner, corner + Vec3f::all(max_component(corner) / 4)}, index});
  }
  const Tree tree = bvh::build_binary_tree(fragments, 1, nullptr);
  CHECK(stack_need(tree, tree.nodes[0]) <= bvh::max_height);
  CHECK(stack_need(tree, tree.nodes[0]) >= bvh::max_height - 1);  // or else this input no longer tests the limit
}

TEST_CASE("a BVH leaves out what no ray can hit") {
  Mesh mesh;
  const Mesh nothing;
  for (const double x : {1.0, std::nan(""), infinity, 1e30}) add_triangle(mesh, {}, {x, 0, 0}, {0, 1, 0});
  const std::vector<float4> spheres{{0, 0, 0, NAN}, {0, 0, 0, 1}, {INFINITY, 0, 0, 1}};
  const BvhInput input{.meshes = {view(nothing), view(mesh)},
                       .spheres = spheres,
                       .shapes = {view(mesh), view(nothing)},
                       .instances = {{0, scaling({1, 0, 1})}, {1}, {0}, {0, translation({NAN, 0, 0})}}};
  const bvh::Forest forest = bvh::build_forest(input, bvh::wide_layout.limits);
  CHECK(forest.triangles.primitives == std::vector<uint32_t>{0});
  CHECK(forest.spheres.primitives == std::vector<uint32_t>{1});
  CHECK(forest.instances.primitives == std::vector<uint32_t>{2});
}

}  // namespace raykiln::test
