#include "accel/bvh/layout.h"

namespace raykiln::bvh {
namespace {

constexpr uint32_t lanes = 8;

void write_wide_node(std::span<const TreeNode> children, std::span<const uint32_t> links, float4* rows) {
  BvhWideNode node{};
  for (size_t lane = 0; lane < lanes; lane++) {
    const bool used = lane < children.size();
    const Boxf box = used ? children[lane].box : Boxf{};
    for (int axis = 0; axis < 3; axis++) {
      node.planes[axis][0][lane] = box.lower[axis];
      node.planes[axis][1][lane] = box.upper[axis];
    }
    node.links[lane] = used ? links[lane] : BVH_NONE;
  }
  store(node, rows);
}

void write_wide_triangles(std::span<const Triangle> triangles, float4* rows) {
  BvhWideTriangles packet{};
  for (size_t lane = 0; lane < lanes; lane++) {
    const Triangle& triangle = triangles[std::min(lane, triangles.size() - 1)];
    for (int axis = 0; axis < 3; axis++)
      for (int vertex = 0; vertex < 3; vertex++)
        packet.coordinates[axis][vertex][lane] = triangle.vertices[vertex][axis];
    packet.tags[lane] = triangle.tag;
  }
  store(packet, rows);
}

void write_wide_spheres(std::span<const TaggedSphere> spheres, float4* rows) {
  BvhWideSpheres packet{};
  for (size_t lane = 0; lane < lanes; lane++) {
    const auto& [sphere, tag] = spheres[std::min(lane, spheres.size() - 1)];
    packet.centers[0][lane] = sphere.x;
    packet.centers[1][lane] = sphere.y;
    packet.centers[2][lane] = sphere.z;
    packet.radii[lane] = sphere.w;
    packet.tags[lane] = tag;
  }
  store(packet, rows);
}

}  // namespace

// The cost is tuned on the ray benchmark.
const Layout wide_layout{.limits = {.width = lanes,
                                    .leaf_size = lanes,
                                    .stack_size = BVH_WIDE_STACK,
                                    .packet_size = lanes,
                                    .leaf_cost = 1.2F,
                                    .primitive_cost = 0},
                         .node_rows = rows_of<BvhWideNode>,
                         .triangle_packet_rows = rows_of<BvhWideTriangles>,
                         .sphere_packet_rows = rows_of<BvhWideSpheres>,
                         .write_node = write_wide_node,
                         .write_triangles = write_wide_triangles,
                         .write_spheres = write_wide_spheres};

}  // namespace raykiln::bvh
