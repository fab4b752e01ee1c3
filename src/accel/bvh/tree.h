// Trees of boxes before they are given a device layout, and the steps that make them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "accel/bvh/triangle_list.h"
#include "core/vector.h"

namespace raykiln::bvh {

// Of a binary tree, in edges. It leaves room for 2^30 primitives and fits every layout's stack.
constexpr uint32_t max_height = 48;

// A primitive, or the part of one that spatial splits have left in `box`.
struct Fragment {
  Boxf box;
  uint32_t primitive = 0;
  float reach = 0;  // the length that the rounding errors of the primitive's hit test grow with
};

struct TreeNode {
  Boxf box;
  uint32_t first = 0;  // of its children in Tree::nodes, or for a leaf in Tree::primitives
  uint16_t count = 0;
  bool is_leaf = false;
};

// The root comes first, and a tree of nothing has no nodes. Boxes include a margin for the kernels' rounding errors.
struct Tree {
  std::vector<TreeNode> nodes;
  std::vector<uint32_t> primitives;

  std::span<const TreeNode> children(const TreeNode& node) const { return {&nodes[node.first], node.count}; }
  std::span<const uint32_t> contents(const TreeNode& leaf) const { return {&primitives[leaf.first], leaf.count}; }
};

// Splits top-down by the surface area heuristic, until at most `leaf_size` fragments are left.
// Where the fragments are those of `splittable`, a triangle may be cut and end up in several leaves.
Tree build_binary_tree(std::vector<Fragment> fragments, uint32_t leaf_size, const TriangleList* splittable);

// Moves subtrees of a binary tree to where they cost less.
void optimize_by_reinsertion(Tree& tree);

// What a layout can hold, and what its leaves cost in units of one visit to a node.
struct TreeLimits {
  uint32_t width = 2, leaf_size = 1, stack_size = max_height;
  uint32_t packet_size = 1;  // a leaf is a run of packets, whose primitives are tested at once
  float leaf_cost = 0, primitive_cost = 1;
};
constexpr uint32_t max_width = 8;

// Merges the nodes of a binary tree into the cheapest tree within the limits.
Tree collapse(const Tree& binary, const TreeLimits& limits);

}  // namespace raykiln::bvh
