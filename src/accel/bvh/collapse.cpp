// The dynamic programme of Ylitie et al. 2017, "Efficient incoherent ray traversal on GPUs through compressed wide
// BVHs", with a bound on the traversal stack added.
#include <algorithm>

#include "accel/bvh/bounds.h"
#include "accel/bvh/tree.h"

namespace raykiln::bvh {
namespace {

// The cheapest way to place a binary subtree into the child slots of a wide node, for each number of slots.
struct Plan {
  std::array<uint8_t, max_width + 1> left_slots{};  // what its left child gets; 0 keeps the subtree in one slot
  uint8_t height = 0;
  bool is_leaf = true;  // when it is kept in one slot
};

struct Costs {
  std::array<float, max_width + 1> by_slots{};
  uint32_t primitives = 0;
};

struct Slots {
  std::array<uint32_t, max_width> nodes{};
  uint32_t count = 0;
};

class Collapser {
 public:
  Collapser(const Tree& binary, const TreeLimits& limits)
      : binary_(binary), limits_(limits), plans_(binary.nodes.size()) {}

  Tree collapse() {
    wide_.primitives.reserve(plan(0).primitives);
    wide_.nodes.reserve(binary_.nodes.size());
    wide_.nodes.emplace_back();
    emit(0, 0, limits_.stack_size);
    return std::move(wide_);
  }

 private:
  Costs plan(uint32_t index) {
    const TreeNode& node = binary_.nodes[index];
    const float area = Bounds(node.box).area();
    const auto leaf_cost = [&](uint32_t count) {
      return area * (limits_.leaf_cost + limits_.primitive_cost * float(count));
    };
    Costs costs;
    if (node.is_leaf) {
      costs.primitives = node.count;
      costs.by_slots.fill(leaf_cost(node.count));
      return costs;
    }

    const Costs left = plan(node.first), right = plan(node.first + 1);
    Plan& chosen = plans_[index];
    chosen.height = 1 + std::max(plans_[node.first].height, plans_[node.first + 1].height);
    for (uint32_t slots = 2; slots <= limits_.width; slots++) {
      const auto cost_of = [&](uint32_t share) { return left.by_slots[share] + right.by_slots[slots - share]; };
      uint32_t best = slots / 2;
      for (uint32_t share = 1; share < slots; share++) best = cost_of(share) < cost_of(best) ? share : best;
      chosen.left_slots[slots] = uint8_t(best);
      costs.by_slots[slots] = cost_of(best);
    }

    costs.primitives = left.primitives + right.primitives;
    const float node_cost = area + costs.by_slots[limits_.width];
    chosen.is_leaf = costs.primitives <= limits_.leaf_size && leaf_cost(costs.primitives) <= node_cost;
    costs.by_slots[1] = chosen.is_leaf ? leaf_cost(costs.primitives) : node_cost;
    // Only the subtree's own node has all the slots to give, and that one must divide it.
    for (uint32_t slots = 2; slots < limits_.width; slots++) {
      if (costs.by_slots[1] < costs.by_slots[slots]) {
        costs.by_slots[slots] = costs.by_slots[1];
        chosen.left_slots[slots] = 0;
      }
    }
    return costs;
  }

  void fill_slots(uint32_t index, uint32_t available, Slots& slots) const {
    const uint32_t left = plans_[index].left_slots[available];
    if (left == 0) {
      slots.nodes[slots.count++] = index;
      return;
    }
    fill_slots(binary_.nodes[index].first, left, slots);
    fill_slots(binary_.nodes[index].first + 1, available - left, slots);
  }

  // While a ray is in one child, all the others may wait on its stack. A subtree of height h needs only h entries if it
  // stays binary, so a node is widened only where that way out remains for every child.
  Slots children_of(uint32_t index, uint32_t stack_room) const {
    Slots slots;
    fill_slots(index, limits_.width, slots);
    const auto fits = [&](uint32_t child) { return slots.count - 1 + plans_[child].height <= stack_room; };
    if (std::all_of(slots.nodes.begin(), slots.nodes.begin() + slots.count, fits)) return slots;
    return {{binary_.nodes[index].first, binary_.nodes[index].first + 1}, 2};
  }

  // The parts of a cut triangle may meet again in one leaf.
  void gather_primitives(const TreeNode& node, size_t leaf_start) {
    if (!node.is_leaf) {
      for (const TreeNode& child : binary_.children(node)) gather_primitives(child, leaf_start);
      return;
    }
    std::vector<uint32_t>& gathered = wide_.primitives;
    for (const uint32_t primitive : binary_.contents(node))
      if (std::find(gathered.begin() + leaf_start, gathered.end(), primitive) == gathered.end())
        gathered.push_back(primitive);
  }

  void emit(uint32_t index, uint32_t target, uint32_t stack_room) {
    const TreeNode& node = binary_.nodes[index];
    if (plans_[index].is_leaf) {
      const auto first = uint32_t(wide_.primitives.size());
      gather_primitives(node, first);
      wide_.nodes[target] = {node.box, first, uint16_t(wide_.primitives.size() - first), true};
      return;
    }
    const Slots children = children_of(index, stack_room);
    const auto first = uint32_t(wide_.nodes.size());
    wide_.nodes[target] = {node.box, first, uint16_t(children.count)};
    wide_.nodes.resize(first + children.count);
    for (uint32_t slot = 0; slot < children.count; slot++)
      emit(children.nodes[slot], first + slot, stack_room - (children.count - 1));
  }

  const Tree& binary_;
  TreeLimits limits_;
  std::vector<Plan> plans_;
  Tree wide_;
};

}  // namespace

Tree collapse(const Tree& binary, const TreeLimits& limits) {
  return binary.nodes.empty() ? Tree{} : Collapser(binary, limits).collapse();
}

}  // namespace raykiln::bvh
