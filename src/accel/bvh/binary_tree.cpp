#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "accel/bvh/split.h"
#include "core/threads.h"

namespace raykiln::bvh {
namespace {

// For spatial splits, tuned on the ray benchmark.
constexpr int spatial_bins = 16;
constexpr size_t most_fragments_per_triangle = 2;
constexpr float least_overlap = 1e-5F;  // between the sides of an object split, as a share of the root's area

constexpr uint32_t subtree_size = 4096;  // the fragments that one thread finishes alone
constexpr size_t subtrees_at_once = 256;

// A node to be built. Its fragments are [begin, end), and may grow up to `limit`.
struct Job {
  uint32_t node = 0, depth = 0;
  uint32_t begin = 0, end = 0, limit = 0;

  uint32_t size() const { return end - begin; }
};

// The kernels' rounding errors come to a few units in the last place of a primitive's coordinates, of its reach, and
// of its distance from the ray's origin. The box test allows for the last.
Bounds with_margin(const Fragment& fragment) {
  const Bounds bounds = fragment.box;
  const Float4 margin = (lane_max(-bounds.lower, bounds.upper) + fragment.reach) * 0x1p-21F;
  return {bounds.lower - margin, bounds.upper + margin};
}

class Builder {
 public:
  Builder(std::vector<Fragment> fragments, uint32_t leaf_size, const TriangleList* splittable)
      : fragments_(std::move(fragments)), leaf_size_(leaf_size), splittable_(splittable) {}

  Tree build() {
    const auto count = uint32_t(fragments_.size());
    if (splittable_ != nullptr) {
      Bounds root;
      for (const Fragment& fragment : fragments_) root.extend(fragment.box);
      least_overlap_area_ = least_overlap * root.area();
      fragments_.resize(most_fragments_per_triangle * count);
    }
    Tree tree;
    tree.nodes.reserve(2 * fragments_.size());  // pages that stay untouched cost nothing, but growing would copy
    tree.nodes.emplace_back();
    const std::vector<Job> subtrees = build_top(tree.nodes, {.end = count, .limit = uint32_t(fragments_.size())});
    for (size_t first = 0; first < subtrees.size(); first += subtrees_at_once)
      build_subtrees(tree.nodes,
                     std::span(subtrees).subspan(first, std::min(subtrees_at_once, subtrees.size() - first)));

    for (size_t index = tree.nodes.size(); index-- > 0;)
      if (TreeNode& node = tree.nodes[index]; !node.is_leaf)
        node.box = (Bounds(tree.nodes[node.first].box) | tree.nodes[node.first + 1].box).box();
    tree.primitives.resize(fragments_.size());
    std::ranges::transform(fragments_, tree.primitives.begin(), &Fragment::primitive);
    return tree;
  }

 private:
  std::span<Fragment> fragments_of(const Job& job) { return std::span(fragments_).subspan(job.begin, job.size()); }

  static void add_children(std::vector<TreeNode>& nodes, uint32_t parent, std::array<Job, 2>& children) {
    nodes[parent] = {.first = uint32_t(nodes.size()), .count = 2};
    for (Job& child : children) {
      child.node = uint32_t(nodes.size());
      nodes.emplace_back();
    }
  }

  // Splits the large nodes, a level at a time, and returns the jobs that are left.
  std::vector<Job> build_top(std::vector<TreeNode>& nodes, const Job& root) {
    std::vector<Job> large, small;
    const auto add = [&](const Job& job) { (job.size() > subtree_size ? large : small).push_back(job); };
    for (add(root); !large.empty();) {
      const std::vector<Job> level = std::exchange(large, {});
      std::vector<std::array<Job, 2>> children(level.size());
      parallel_for(level.size(), 1, [&](size_t index, size_t) { children[index] = split(level[index]); });
      for (size_t index = 0; index < level.size(); index++) {
        add_children(nodes, level[index].node, children[index]);
        std::ranges::for_each(children[index], add);
      }
    }
    return small;
  }

  // Each subtree is built apart and appended in order, so that timing has no say in where a node ends up.
  void build_subtrees(std::vector<TreeNode>& nodes, std::span<const Job> jobs) {
    std::vector<std::vector<TreeNode>> subtrees(jobs.size(), std::vector<TreeNode>(1));
    parallel_for(jobs.size(), 1, [&](size_t index, size_t) {
      Job job = jobs[index];
      job.node = 0;
      build_subtree(subtrees[index], job);
    });
    for (size_t index = 0; index < jobs.size(); index++) {
      std::vector<TreeNode>& subtree = subtrees[index];
      for (TreeNode& node : subtree)
        if (!node.is_leaf) node.first += uint32_t(nodes.size() - 1);
      nodes[jobs[index].node] = subtree.front();
      nodes.insert(nodes.end(), subtree.begin() + 1, subtree.end());
    }
  }

  void build_subtree(std::vector<TreeNode>& nodes, const Job& job) {
    if (job.size() <= leaf_size_) {
      Bounds bounds;
      for (const Fragment& fragment : fragments_of(job)) bounds.extend(with_margin(fragment));
      nodes[job.node] = {bounds.box(), job.begin, uint16_t(job.size()), true};
      return;
    }
    std::array<Job, 2> children = split(job);
    add_children(nodes, job.node, children);
    for (const Job& child : children) build_subtree(nodes, child);
  }

  std::array<Job, 2> split(const Job& job) {
    if (job.size() == 2) return divide(job, 1, 1);
    const std::span<Fragment> fragments = fragments_of(job);
    Bounds bounds, centers;
    for (const Fragment& fragment : fragments) {
      bounds.extend(fragment.box);
      centers.extend(Bounds(fragment.box).center());
    }
    const BinGrid grid(centers, int(std::min<uint32_t>(max_bins, 4 + job.size() / 2)));
    // Only halving keeps the height within bounds from here on.
    const bool must_halve = job.depth + std::bit_width(job.size()) >= max_height;
    const Split best = must_halve ? Split{} : find_object_split(fragments, grid, leaf_size_);
    const bool found = best.cost < infinity;

    if (found && splittable_ != nullptr && job.limit > job.end) {
      const Bounds overlap = best.bounds[0] & best.bounds[1];
      if (!overlap.empty() && overlap.area() > least_overlap_area_)
        if (const auto children = split_space(job, bounds, best.cost)) return *children;
    }
    const size_t lower =
        found ? partition_objects(fragments, grid, best) : partition_at_median(fragments, centers.box().longest_axis());
    return divide(job, lower, job.size() - lower);
  }

  std::optional<std::array<Job, 2>> split_space(const Job& job, const Bounds& bounds, float cost_to_beat) {
    const BinGrid grid(bounds, spatial_bins);
    const Split best = find_spatial_split(fragments_of(job), *splittable_, grid, leaf_size_);
    if (best.cost >= cost_to_beat) return {};
    const auto [lower, upper] = partition_space(fragments_of(job), *splittable_, grid, best);
    if (lower.empty() || upper.empty() || lower.size() + upper.size() > job.limit - job.begin) return {};
    std::ranges::copy(upper, std::ranges::copy(lower, fragments_.begin() + job.begin).out);
    return divide(job, lower.size(), upper.size());
  }

  // The jobs for two runs of fragments that lie back to back. They share the spare room by their sizes.
  std::array<Job, 2> divide(const Job& job, size_t lower, size_t upper) {
    const auto middle = uint32_t(job.begin + lower), end = uint32_t(middle + upper);
    const auto gap = uint32_t((job.limit - end) * lower / (lower + upper));
    const size_t moved = std::min<size_t>(gap, upper);
    std::copy_n(fragments_.begin() + middle, moved, fragments_.begin() + end + gap - moved);
    return {Job{0, job.depth + 1, job.begin, middle, middle + gap},
            Job{0, job.depth + 1, middle + gap, end + gap, job.limit}};
  }

  std::vector<Fragment> fragments_;
  uint32_t leaf_size_;
  const TriangleList* splittable_;
  float least_overlap_area_ = 0;
};

}  // namespace

Tree build_binary_tree(std::vector<Fragment> fragments, uint32_t leaf_size, const TriangleList* splittable) {
  return fragments.empty() ? Tree{} : Builder(std::move(fragments), leaf_size, splittable).build();
}

}  // namespace raykiln::bvh
