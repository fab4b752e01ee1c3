#include "formats/volumes/sparse_tree.h"

#include <algorithm>

#include "formats/text/word_reader.h"
#include "formats/volumes/dense_samples.h"
#include "formats/volumes/grid_limits.h"

namespace raykiln {
namespace {

Cell rounded_down(Cell cell, int32_t side) { return {cell.x & -side, cell.y & -side, cell.z & -side}; }

template <class Visit>
void for_each_block(Cell first, Cell last, const Visit& visit) {
  for (int32_t z = first.z; z <= last.z; z += grid_block_side)
    for (int32_t y = first.y; y <= last.y; y += grid_block_side)
      for (int32_t x = first.x; x <= last.x; x += grid_block_side) visit(Cell{x, y, z});
}

Error too_many_blocks(const std::filesystem::path& file, const std::string& name) {
  return input_error(file.string(), ": the grid ", quoted_word(name), " fills more than the limit of ",
                     most_grid_blocks, " blocks of 8x8x8 samples");
}

}  // namespace

size_t SparseTree::CellHash::operator()(Cell cell) const {
  return uint64_t(cell.x) + uint64_t(cell.y) * 0x9E3779B1 + uint64_t(cell.z) * 0x9E3779B97F4A7C15;
}

SparseTree::SparseTree(std::filesystem::path file, TreeHeading heading)
    : file_(std::move(file)), heading_(std::move(heading)) {
  if (!is_finite(heading_.background))
    throw input_error(file_.string(), ": the background of the grid ", quoted_word(heading_.name), " is not finite");
}

void SparseTree::add_leaf(Cell first, std::span<const float> values) {
  const uint32_t channels = heading_.channels;
  const Node node{.first_leaf = int32_t(leaves_.size())};
  Cell last = Cell::all(-1);
  for (uint32_t channel = 0; channel < channels; channel++) {
    std::array<float, leaf_samples>& leaf = leaves_.emplace_back();
    const float background = heading_.background[int(channel)];
    for (int32_t i = 0; i < int32_t(leaf_samples); i++) {
      const Cell cell{i >> 6, i >> 3 & 7, i & 7};
      const float value = leaf[cell.z << 6 | cell.y << 3 | cell.x] = values[i * channels + channel];
      if (value != background) last = max(last, cell);
    }
  }
  if (last.x < 0) return leaves_.resize(leaves_.size() - channels);
  if (leaves_.size() * sizeof(leaves_[0]) > grid_limits::held_bytes)
    check_held_bytes(file_.string(), leaves_.size() * sizeof(leaves_[0]));
  add_node(first, 0, node, last);
}

void SparseTree::add_tile(Cell first, int32_t side, Vec3f value) {
  if (heading_.channels == 1 ? value.x == heading_.background.x : value == heading_.background) return;
  add_node(first, side == sides[0] ? 0 : side == sides[1] ? 1 : 2, {value}, Cell::all(side - 1));
}

// `last` counts from `first`, to the end of what is not background.
void SparseTree::add_node(Cell first, size_t level, Node node, Cell last) {
  constexpr int32_t farthest = 1 << 29;
  if (first != rounded_down(first, sides[level]) || min_component(first) < -farthest || max_component(first) > farthest)
    throw input_error(file_.string(), ": it is damaged: a node of the grid ", quoted_word(heading_.name),
                      " is out of place");
  lower_ = block_count_ == 0 ? first : min(lower_, first);
  upper_ = block_count_ == 0 ? first + last : max(upper_, first + last);
  block_count_ += sample_count(Cell::all(sides[level] / grid_block_side));
  if (block_count_ > most_grid_blocks) throw too_many_blocks(file_, heading_.name);
  nodes_[level][first] = node;
}

SparseTree::Node SparseTree::node_at(Cell first) const {
  for (size_t level = 0; level < sides.size(); level++)
    if (const auto found = nodes_[level].find(rounded_down(first, sides[level])); found != nodes_[level].end())
      return found->second;
  return {heading_.background};
}

std::vector<Cell> SparseTree::filled_blocks() const {
  std::vector<Cell> blocks;
  for (size_t level = 0; level < sides.size(); level++)
    for (const auto& [first, node] : nodes_[level])
      for_each_block(first, first + Cell::all(sides[level] - 1), [&](Cell block) { blocks.push_back(block - lower_); });
  return blocks;
}

void SparseTree::read(CellRange range, uint32_t channel, std::span<float> values) const {
  range.first += lower_;
  const Cell last = range.first + range.size - Cell::all(1);
  for_each_block(rounded_down(range.first, grid_block_side), last, [&](Cell first) {
    const Node node = node_at(first);
    const CellRange block{first, Cell::all(grid_block_side)};
    const Cell from = max(first, range.first), to = min(first + Cell::all(grid_block_side - 1), last);
    const float* leaf = node.first_leaf < 0 ? nullptr : leaves_[node.first_leaf + channel].data();
    for (int32_t z = from.z; z <= to.z; z++) {
      for (int32_t y = from.y; y <= to.y; y++) {
        float* row = &values[range.index_of({from.x, y, z})];
        if (leaf == nullptr)
          std::fill_n(row, to.x - from.x + 1, node.value[int(channel)]);
        else
          std::copy_n(leaf + block.index_of({from.x, y, z}), to.x - from.x + 1, row);
      }
    }
  });
  if (!heading_.is_level_set) return;
  for (float& value : values.first(range.count())) value = (heading_.background.x - value) * scale_;
}

void SparseFrame::count_grid() const {
  if (trees_.size() + omissions_.size() > grid_limits::grids)
    throw input_error(file_.string(), ": it has more grids than the limit of ", grid_limits::grids);
}

SparseTree& SparseFrame::add_tree(TreeHeading heading) {
  if (heading.name.empty()) heading.name = concat("grid ", trees_.size() + 1);
  heading.is_level_set &= heading.channels == 1 && heading.background.x > 0;
  trees_.push_back(std::make_shared<SparseTree>(file_, std::move(heading)));
  count_grid();
  return *trees_.back();
}

void SparseFrame::pass_over(const std::string& name, std::string_view reason) {
  omissions_.push_back(concat(file_.string(), ": the grid ", quoted_word(name), " is not read, since ", reason));
  count_grid();
}

VolumeFrame SparseFrame::finish(const MessageSink& warn) {
  if (trees_.empty())
    throw input_error(omissions_.empty() ? concat(file_.string(), ": it has no grid") : omissions_[0]);
  for (const std::string& omission : omissions_) warn(omission);

  VolumeFrame frame;
  for (const std::shared_ptr<SparseTree>& tree : trees_) {
    const TreeHeading& heading = tree->heading_;
    // All the level sets of a file get their surfaces at the level of the first.
    if (heading.is_level_set && frame.surface_level == 0) frame.surface_level = heading.background.x;
    if (heading.is_level_set) tree->scale_ = float(frame.surface_level / heading.background.x);

    const VolumeGrid grid{.name = heading.name,
                          .file = file_,
                          .size = tree->upper_ - tree->lower_ + Cell::all(1),
                          .channels = heading.channels,
                          .from_cells = heading.from_indices * translation(tree->lower_.as<double>()),
                          .edge = GridEdge::fading,
                          .samples = tree};
    const bool is_sparse = heading.is_level_set || heading.background == Vec3f{};
    const Vec3 blocks = grid.size.as<double>() / grid_block_side + Vec3::all(1);
    if (!is_sparse && blocks.x * blocks.y * blocks.z > most_grid_blocks) throw too_many_blocks(file_, heading.name);
    frame.grids.push_back(is_sparse ? surveyed(grid, tree->filled_blocks()) : surveyed(grid));
  }

  // A simulation may save the surface of its source or of an obstacle beside its smoke.
  const auto is_smoke = [](const auto& tree) {
    return tree->heading_.name == "density" && !tree->heading_.is_level_set;
  };
  const auto scalar = std::ranges::find(trees_, 1u, [](const auto& tree) { return tree->heading_.channels; });
  if (scalar != trees_.end() && (*scalar)->heading_.is_level_set && std::ranges::none_of(trees_, is_smoke))
    frame.subject = GridSubject::level_set;
  return frame;
}

}  // namespace raykiln
