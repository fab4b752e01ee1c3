#include "accel/bvh/layout.h"

namespace raykiln::bvh {
namespace {

constexpr uint32_t width = 4;

// The kernel places a plane to within this share of a grid step.
constexpr double grid_error = 1.0 / 64;

float round_down(double value) {
  const auto nearest = float(value);
  return nearest > value ? std::nextafter(nearest, -float(infinity)) : nearest;
}

void write_compact_node(std::span<const TreeNode> children, std::span<const uint32_t> links, float4* rows) {
  Boxf bounds;
  for (const TreeNode& child : children) bounds.extend(child.box);
  BvhCompactNode node{};
  for (int axis = 0; axis < 3 && !children.empty(); axis++) {
    // The grid overhangs the bounds a little at each end, to leave room for grid_error.
    const double lower = bounds.lower[axis], upper = bounds.upper[axis];
    const double overhang = std::max(upper - lower, 1e-30) / 255 * 2 * grid_error;
    node.corner[axis] = round_down(lower - overhang);
    node.step[axis] = float((upper - node.corner[axis] + 2 * overhang) / 255);
    const auto on_grid = [&](double plane) { return (plane - node.corner[axis]) / node.step[axis]; };
    for (size_t slot = 0; slot < children.size(); slot++) {
      const Boxf& box = children[slot].box;
      node.planes[axis][0] |= uint32_t(on_grid(box.lower[axis]) - grid_error) << 8 * slot;
      node.planes[axis][1] |= (uint32_t(on_grid(box.upper[axis]) + grid_error) + 1) << 8 * slot;
    }
  }
  for (size_t slot = 0; slot < width; slot++) node.links[slot] = slot < links.size() ? links[slot] : BVH_NONE;
  store(node, rows);
}

template <class Primitive>
uint32_t tag_in_leaf(std::span<const Primitive> leaf, size_t index) {
  return leaf[index].tag | (index + 1 == leaf.size() ? BVH_TAG_LAST : 0);
}

void write_compact_triangles(std::span<const Triangle> triangles, float4* rows) {
  for (size_t index = 0; index < triangles.size(); index++) {
    const auto& [a, b, c] = triangles[index].vertices;
    BvhCompactTriangle record{};
    for (int axis = 0; axis < 3; axis++)
      record.axes[axis] = {{a[axis], b[axis], c[axis]}, tag_in_leaf(triangles, index)};
    store(record, rows + index * rows_of<BvhCompactTriangle>);
  }
}

void write_compact_spheres(std::span<const TaggedSphere> spheres, float4* rows) {
  for (size_t index = 0; index < spheres.size(); index++)
    store(BvhCompactSphere{spheres[index].sphere, tag_in_leaf(spheres, index)},
          rows + index * rows_of<BvhCompactSphere>);
}

}  // namespace

// The costs are tuned on the ray benchmark. Leaves of 2 are 1 % faster, but make a large mesh slower to build.
const Layout compact_layout{.limits = {.width = width,
                                       .leaf_size = 3,
                                       .stack_size = BVH_COMPACT_STACK,
                                       .packet_size = 1,
                                       .leaf_cost = 0.6F,
                                       .primitive_cost = 0.3F},
                            .node_rows = rows_of<BvhCompactNode>,
                            .triangle_packet_rows = rows_of<BvhCompactTriangle>,
                            .sphere_packet_rows = rows_of<BvhCompactSphere>,
                            .write_node = write_compact_node,
                            .write_triangles = write_compact_triangles,
                            .write_spheres = write_compact_spheres};

}  // namespace raykiln::bvh
