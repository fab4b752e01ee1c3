#include "accel/bvh/bvh.h"

#include "accel/bvh/forest.h"
#include "accel/bvh/fragments.h"
#include "core/threads.h"

namespace raykiln {
namespace bvh {
namespace {

size_t primitive_count(const BvhInput& input) {
  return TriangleList(input.meshes).size() + TriangleList(input.shapes).size() + input.spheres.size() +
         input.instances.size();
}

Tree build_tree(std::vector<Fragment> fragments, const TreeLimits& limits, bool refine,
                const TriangleList* triangles = nullptr) {
  // A refined tree goes down to single packets, and leaves the choice of leaves to the collapse.
  Tree binary = refine ? build_binary_tree(std::move(fragments), limits.packet_size, triangles)
                       : build_binary_tree(std::move(fragments), limits.leaf_size, nullptr);
  if (refine) optimize_by_reinsertion(binary);
  return collapse(binary, limits);
}

Tree build_triangle_tree(std::span<const BvhMesh> meshes, const TreeLimits& limits, bool refine) {
  const TriangleList triangles(meshes);
  return build_tree(triangle_fragments(triangles), limits, refine, &triangles);
}

}  // namespace

Forest build_forest(const BvhInput& input, const TreeLimits& limits) {
  const bool refine = primitive_count(input) <= input.most_to_refine;
  Forest forest;
  forest.shapes.resize(input.shapes.size());
  parallel_for(input.shapes.size(), 1, [&](size_t shape, size_t) {
    forest.shapes[shape] = build_triangle_tree({&input.shapes[shape], 1}, limits, refine);
  });

  TreeLimits world = limits;
  world.stack_size -= 2;  // the roots of the other two trees may be waiting
  forest.triangles = build_triangle_tree(input.meshes, world, refine);
  forest.spheres = build_tree(sphere_fragments(input.spheres, input.bounded), world, refine);
  world.leaf_size = world.packet_size = 1;
  forest.instances = build_tree(instance_fragments(input.instances, forest.shapes), world, refine);
  return forest;
}

}  // namespace bvh

Bvh build_bvh(const BvhInput& input, BvhLayout layout) {
  const bvh::Layout& chosen = layout == BvhLayout::wide ? bvh::wide_layout : bvh::compact_layout;
  return bvh::flatten(bvh::build_forest(input, chosen.limits), input, chosen);
}

}  // namespace raykiln
