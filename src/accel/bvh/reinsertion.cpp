// After Bittner et al. 2013, "Fast insertion-based optimization of bounding volume hierarchies".
#include <algorithm>

#include "accel/bvh/bounds.h"
#include "accel/bvh/tree.h"

namespace raykiln::bvh {
namespace {

// Tuned on the ray benchmark. The largest nodes hold most of the gain.
constexpr int passes = 2;
constexpr double share_of_nodes = 0.1;
// Where boxes are all alike nothing prunes the search.
constexpr int most_search_steps = 512;

uint32_t height_of(const Tree& tree, const TreeNode& node) {
  if (node.is_leaf) return 0;
  return 1 + std::max(height_of(tree, tree.nodes[node.first]), height_of(tree, tree.nodes[node.first + 1]));
}

class Optimizer {
 public:
  explicit Optimizer(std::vector<TreeNode>& nodes) : nodes_(nodes), parents_(nodes.size()) {
    for (uint32_t index = 0; index < nodes.size(); index++) put(index, nodes[index]);
  }

  void reinsert_largest() {
    std::vector<std::pair<float, uint32_t>> largest;
    for (uint32_t index = 1; index < nodes_.size(); index++) largest.emplace_back(-area(index), index);
    const auto last = largest.begin() + ptrdiff_t(share_of_nodes * double(largest.size()));
    std::nth_element(largest.begin(), last, largest.end());
    std::sort(largest.begin(), last);
    std::for_each(largest.begin(), last, [&](const auto& entry) { reinsert(entry.second); });
  }

 private:
  struct Candidate {
    float growth;  // of the areas above `node`, if the subtree goes beside or below it
    uint32_t node;
    bool operator<(const Candidate& other) const { return growth > other.growth; }
  };

  float area(uint32_t index) const { return Bounds(nodes_[index].box).area(); }

  void put(uint32_t index, const TreeNode& node) {
    nodes_[index] = node;
    if (!node.is_leaf) parents_[node.first] = parents_[node.first + 1] = index;
  }

  void refit_above(uint32_t index) {
    while (index != 0) {
      index = parents_[index];
      TreeNode& node = nodes_[index];
      const Boxf box = (Bounds(nodes_[node.first].box) | nodes_[node.first + 1].box).box();
      if (box.lower == node.box.lower && box.upper == node.box.upper) return;
      node.box = box;
    }
  }

  // Taking a subtree out frees the two slots of it and its sibling, which then hold it and its new sibling.
  void reinsert(uint32_t index) {
    const uint32_t parent = parents_[index], pair = nodes_[parent].first;
    const TreeNode moved = nodes_[index];
    put(parent, nodes_[index == pair ? pair + 1 : pair]);
    refit_above(parent);

    const uint32_t target = best_sibling(moved.box, parent);
    put(pair, nodes_[target]);
    put(pair + 1, moved);
    put(target, {(Bounds(moved.box) | nodes_[target].box).box(), pair, 2});
    refit_above(target);
  }

  // Branch and bound for the node beside which `bounds` adds the least area. Ties go to the old place.
  uint32_t best_sibling(const Bounds& bounds, uint32_t old_sibling) {
    const auto joint_area = [&](uint32_t index) { return (bounds | nodes_[index].box).area(); };
    uint32_t best = old_sibling;
    float best_cost = joint_area(best);
    for (uint32_t index = best; index != 0;) {
      index = parents_[index];
      best_cost += joint_area(index) - area(index);
    }

    const float least_cost = bounds.area();
    queue_.assign(1, {0, 0});
    for (int step = 0; step < most_search_steps && !queue_.empty(); step++) {
      std::pop_heap(queue_.begin(), queue_.end());
      const auto [growth, index] = queue_.back();
      queue_.pop_back();
      if (growth + least_cost >= best_cost) break;
      const float cost = growth + joint_area(index);
      if (cost < best_cost) {
        best_cost = cost;
        best = index;
      }
      const float growth_below = cost - area(index);
      if (nodes_[index].is_leaf || growth_below + least_cost >= best_cost) continue;
      for (const uint32_t child : {0, 1}) {
        queue_.push_back({growth_below, nodes_[index].first + child});
        std::push_heap(queue_.begin(), queue_.end());
      }
    }
    return best;
  }

  std::vector<TreeNode>& nodes_;
  std::vector<uint32_t> parents_;
  std::vector<Candidate> queue_;
};

}  // namespace

void optimize_by_reinsertion(Tree& tree) {
  if (tree.nodes.empty()) return;
  std::vector<TreeNode> original = tree.nodes;
  Optimizer optimizer(tree.nodes);
  for (int pass = 0; pass < passes; pass++) optimizer.reinsert_largest();
  if (height_of(tree, tree.nodes[0]) > max_height) tree.nodes = std::move(original);
}

}  // namespace raykiln::bvh
