#include "accel/bvh/forest.h"
#include "accel/record_values.h"
#include "core/error.h"
#include "core/integers.h"
#include "core/threads.h"

namespace raykiln::bvh {
namespace {

constexpr size_t cache_line_rows = 4;

// The link to each node of a tree.
using Links = std::vector<uint32_t>;

BvhPlacement make_placement(const BvhInstance& instance, uint32_t shape_root) {
  const Transform back = inverse(instance.transform);
  BvhPlacement placement{.root = shape_root, .instance = instance.id};
  write_rows({back.x, back.y, back.z, instance.transform.origin}, placement.to_object);
  return placement;
}

// Every record is given its place first, so that the array is allocated once and filled in parallel.
class Flattener {
 public:
  Flattener(const BvhInput& input, const Layout& layout) : input_(input), layout_(layout) {}

  Bvh flatten(const Forest& forest) {
    std::vector<TreeNode> roots;
    for (const Tree* tree : {&forest.triangles, &forest.spheres, &forest.instances})
      if (!tree->nodes.empty()) roots.push_back(tree->nodes[0]);
    const bool needs_common_root = roots.size() != 1 || roots[0].is_leaf;
    if (needs_common_root) allocate(layout_.node_rows);
    const Links triangles = place(forest.triangles, BVH_LINK_TRIANGLES);
    const Links spheres = place(forest.spheres, BVH_LINK_SPHERES);
    const Links instances = place(forest.instances, BVH_LINK_INSTANCE);
    std::vector<Links> shapes;
    shapes.reserve(forest.shapes.size());
    for (const Tree& shape : forest.shapes) shapes.push_back(place(shape, BVH_LINK_TRIANGLES));

    rows_.resize(row_count_);
    if (needs_common_root) {
      Links root_links;
      for (const Links* links : {&triangles, &spheres, &instances})
        if (!links->empty()) root_links.push_back(links->front());
      layout_.write_node(roots, root_links, rows_.data());
    }
    write_triangle_tree(forest.triangles, triangles, input_.meshes);
    write_tree(forest.spheres, spheres, layout_.write_spheres, [&](uint32_t index) {
      return TaggedSphere{input_.spheres[index], input_.sphere_id(index)};
    });
    write_tree(
        forest.instances, instances, [](std::span<const BvhPlacement> leaf, float4* rows) { store(leaf[0], rows); },
        [&](uint32_t index) {
          return make_placement(input_.instances[index], shapes[input_.instances[index].shape][0]);
        });
    for (size_t shape = 0; shape < shapes.size(); shape++)
      write_triangle_tree(forest.shapes[shape], shapes[shape], {&input_.shapes[shape], 1});
    return {std::move(rows_)};
  }

 private:
  uint32_t allocate(size_t rows) {
    const size_t first = row_count_;
    row_count_ += rows;
    if (row_count_ >= BVH_ROW_MASK)
      throw input_error("the scene's BVH would be larger than 16 GiB; use fewer triangles, or instances");
    return uint32_t(first);
  }

  size_t leaf_rows(uint32_t kind, uint32_t primitives) const {
    if (kind == BVH_LINK_INSTANCE) return rows_of<BvhPlacement>;
    const size_t packets = divide_up(primitives, layout_.limits.packet_size);
    return packets * (kind == BVH_LINK_SPHERES ? layout_.sphere_packet_rows : layout_.triangle_packet_rows);
  }

  Links place(const Tree& tree, uint32_t leaf_kind) {
    Links links(tree.nodes.size());
    for (size_t index = 0; index < links.size(); index++)
      if (!tree.nodes[index].is_leaf) links[index] = BVH_LINK_NODE | allocate(layout_.node_rows);
    for (size_t index = 0; index < links.size(); index++)
      if (tree.nodes[index].is_leaf) links[index] = leaf_kind | allocate(leaf_rows(leaf_kind, tree.nodes[index].count));
    allocate(-row_count_ % cache_line_rows);
    return links;
  }

  template <class WriteLeaf, class Fetch>
  void write_tree(const Tree& tree, const Links& links, const WriteLeaf& write_leaf, const Fetch& fetch) {
    parallel_for(links.size(), 1 << 13, [&](size_t begin, size_t end) {
      std::array<decltype(fetch(0)), max_leaf_size> leaf;
      for (size_t index = begin; index < end; index++) {
        const TreeNode& node = tree.nodes[index];
        float4* rows = &rows_[links[index] & BVH_ROW_MASK];
        if (node.is_leaf) {
          std::ranges::transform(tree.contents(node), leaf.begin(), fetch);
          write_leaf({leaf.data(), node.count}, rows);
        } else {
          layout_.write_node(tree.children(node), {&links[node.first], node.count}, rows);
        }
      }
    });
  }

  void write_triangle_tree(const Tree& tree, const Links& links, std::span<const BvhMesh> meshes) {
    const TriangleList triangles(meshes);
    write_tree(tree, links, layout_.write_triangles, [&](uint32_t index) { return triangles[index]; });
  }

  const BvhInput& input_;
  const Layout& layout_;
  size_t row_count_ = 0;
  std::vector<float4> rows_;
};

}  // namespace

Bvh flatten(const Forest& forest, const BvhInput& input, const Layout& layout) {
  return Flattener(input, layout).flatten(forest);
}

}  // namespace raykiln::bvh
