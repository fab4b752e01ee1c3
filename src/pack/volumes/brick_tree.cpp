#include "pack/volumes/brick_tree.h"

#include <algorithm>

#include "core/error.h"
#include "core/threads.h"

namespace raykiln {
namespace {

static_assert(BRICK_CELLS == grid_block_side);

// Most grids then need no other node.
constexpr size_t most_root_entries = 1 << 19;
constexpr uint32_t node_entries = 512;

// A brick begins a sample before a block, so each block reaches into the next brick along every axis.
std::vector<Cell> bricks_round_blocks(const VolumeGrid& grid) {
  std::vector<Cell> bricks;
  bricks.reserve(grid.blocks.size());
  for (const GridBlock& block : grid.blocks)
    if (block.high > 0) bricks.push_back(block.first - Cell::all(1));
  const auto is_before = [](Cell a, Cell b) { return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x); };
  for (int axis = 0; axis < 3; axis++) {
    std::vector<Cell> next = bricks, both;
    for (Cell& brick : next) brick[axis] += BRICK_CELLS;
    std::erase_if(next, [&, end = grid.extent().upper[axis]](Cell brick) { return brick[axis] > end; });
    std::ranges::set_union(bricks, next, std::back_inserter(both), is_before);
    bricks = std::move(both);
  }
  return bricks;
}

// Gives each empty entry its distance along the farthest axis from a filled one, less one. It is separable, so each
// pass widens the search along one axis.
void find_clearances(CellRange root, std::span<uint32_t> entries) {
  constexpr int32_t farthest = 16;
  std::vector<uint8_t> distances(entries.size());
  for (size_t i = 0; i < entries.size(); i++) distances[i] = entries[i] == NODE_IS_EMPTY ? farthest : 0;
  size_t stride = 1;
  for (int axis = 0; axis < 3; stride *= root.size[axis++]) {
    const std::vector<uint8_t> before = distances;
    for (size_t i = 0; i < entries.size(); i++) {
      const auto place = int32_t(i / stride % root.size[axis]);
      int32_t nearest = before[i];
      for (int32_t step = 1; step < nearest; step++) {
        if (place >= step) nearest = std::min(nearest, std::max<int32_t>(step, before[i - step * stride]));
        if (place + step < root.size[axis])
          nearest = std::min(nearest, std::max<int32_t>(step, before[i + step * stride]));
      }
      distances[i] = uint8_t(nearest);
    }
  }
  for (size_t i = 0; i < entries.size(); i++)
    if (entries[i] == NODE_IS_EMPTY) entries[i] += distances[i] - 1;
}

Cell shifted(Cell cell, uint32_t shift) { return {cell.x >> shift, cell.y >> shift, cell.z >> shift}; }

class TreeBuilder {
 public:
  TreeBuilder(const VolumeGrid& grid, BrickPages& pages, PackedWorld& packed)
      : grid_(grid), pages_(pages), nodes_(packed.volume_nodes), bricks_(packed.volume_bricks) {
    Cell first_block = grid.blocks[0].first;
    for (const GridBlock& block : grid.blocks) first_block = min(first_block, block.first);
    tree_.origin = first_block - Cell::all(1);
    const Box box = grid.filled_extent();
    const Vec3 upper = box.upper - tree_.origin.as<double>();
    uint32_t shift = BRICK_SHIFT;
    for (;; shift += 3) {
      root_.size = shifted(upper.as<int32_t>(), shift) + Cell::all(1);
      if (root_.count() <= most_root_entries) break;
    }
    tree_.record = {.lower = to_triple(box.lower - tree_.origin.as<double>()),
                    .jitter = grid.is_nearest ? 0.0f : 1.0f,
                    .upper = to_triple(upper),
                    .channels = grid.channels,
                    .root = add_node(root_.count()),
                    .root_shift = shift,
                    .root_row = uint32_t(root_.size.x),
                    .root_layer = uint32_t(root_.size.x * root_.size.y)};
  }

  BrickTree build() {
    constexpr size_t bricks_at_once = 4096;
    const std::vector<Cell> firsts = bricks_round_blocks(grid_);
    const uint32_t channels = grid_.channels;
    pages_.reserve(firsts.size() * channels);
    std::vector<EncodedBrick> encoded;
    for (size_t done = 0; done < firsts.size(); done += bricks_at_once) {
      const auto part = std::span(firsts).subspan(done, std::min(bricks_at_once, firsts.size() - done));
      encoded.resize(part.size() * channels);
      parallel_for(encoded.size(), 64, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; i++)
          encoded[i] = encode_brick(grid_, part[i / channels], uint32_t(i % channels));
      });
      for (size_t i = 0; i < part.size(); i++) add_brick(part[i], std::span(encoded).subspan(i * channels, channels));
      pages_.add(new_pages_);
      new_pages_.clear();
    }
    find_clearances(root_, std::span(nodes_).subspan(tree_.record.root, root_.count()));
    return tree_;
  }

 private:
  uint32_t add_node(size_t entries) {
    if (nodes_.size() + entries > NODE_IS_EMPTY / 4)
      throw input_error(grid_.file.string(), ": the scene's grids are scattered too widely for their trees of bricks");
    nodes_.resize(nodes_.size() + entries, NODE_IS_EMPTY);
    return uint32_t(nodes_.size() - entries);
  }

  // Makes the nodes on the way.
  uint32_t& entry_of(Cell cell) {
    uint32_t shift = tree_.record.root_shift;
    size_t address = tree_.record.root + root_.index_of(shifted(cell, shift));
    while (shift > BRICK_SHIFT) {
      if (nodes_[address] == NODE_IS_EMPTY) {
        const uint32_t node = add_node(node_entries);
        nodes_[address] = node;
      }
      const Cell child = shifted(cell, shift -= 3);
      address = nodes_[address] + ((child.x & 7) | (child.y & 7) << 3 | (child.z & 7) << 6);
    }
    return nodes_[address];
  }

  void add_brick(Cell first, std::span<const EncodedBrick> channels) {
    if (std::ranges::none_of(channels, [](const EncodedBrick& channel) { return channel.high > 0; })) return;
    entry_of(first - tree_.origin) = uint32_t(bricks_.size());
    for (const auto& [low, high, page] : channels) {
      bricks_.push_back({low, high, pages_.page_count() + uint32_t(new_pages_.size())});
      if (low < high) new_pages_.push_back(page);
    }
  }

  const VolumeGrid& grid_;
  BrickPages& pages_;
  std::vector<uint32_t>& nodes_;
  std::vector<BrickRecord>& bricks_;
  std::vector<Page> new_pages_;
  CellRange root_;
  BrickTree tree_;
};

}  // namespace

BrickTree build_brick_tree(const VolumeGrid& grid, BrickPages& pages, PackedWorld& packed) {
  if (packed.volume_bricks.empty()) packed.volume_bricks.resize(3);
  return TreeBuilder(grid, pages, packed).build();
}

}  // namespace raykiln
