#include "accel/octree/octree.h"

#include <algorithm>
#include <bit>

#include "core/error.h"

namespace raykiln {
namespace {

static_assert(no_voxel == VOXEL_NONE && max_voxel_side < 1 << 2 * OCTREE_MAX_DEPTH);

struct Node {
  uint64_t key;  // its place among the nodes of its level
  uint64_t mask;
  uint32_t link;
};

uint32_t next_address(const std::vector<uint32_t>& pool) {
  if (pool.size() > OCTREE_ADDRESS_MASK)
    throw input_error("the scene's voxels need more than the ", format_bytes(4 * (uint64_t(OCTREE_ADDRESS_MASK) + 1)),
                      " that an octree can address; use fewer");
  return uint32_t(pool.size());
}

uint32_t store_nodes(std::span<const Node> nodes, std::vector<uint32_t>& pool) {
  const uint32_t address = next_address(pool);
  for (const Node& node : nodes) pool.insert(pool.end(), {uint32_t(node.mask), uint32_t(node.mask >> 32), node.link});
  return address;
}

uint32_t brick_link(std::span<const VoxelEntry> entries, const VoxelPalette& palette, std::vector<uint32_t>& pool) {
  const VoxelMedium medium = palette.medium(entries[0]);
  const uint32_t medium_bits = uint32_t(medium) << OCTREE_MEDIUM_SHIFT;
  if (std::ranges::all_of(entries, [&](VoxelEntry entry) { return entry == entries[0]; }))
    return medium_bits | OCTREE_UNIFORM | entries[0];

  const uint32_t address = next_address(pool);
  for (size_t i = 0; i < entries.size(); i += 2)
    pool.push_back(entries[i] | (i + 1 < entries.size() ? uint32_t(entries[i + 1]) << 16 : 0));
  const bool mixed = std::ranges::any_of(entries, [&](VoxelEntry entry) { return palette.medium(entry) != medium; });
  return (mixed ? 0 : medium_bits) | address;
}

// Stores a level's nodes, but for those that a uniform parent stands for, and returns the level above.
std::vector<Node> store_level(std::span<const Node> nodes, std::vector<uint32_t>& pool) {
  std::vector<Node> parents;
  while (!nodes.empty()) {
    Node parent{nodes[0].key >> 6, 0, nodes[0].link};
    bool uniform = (parent.link & OCTREE_UNIFORM) != 0;
    size_t count = 0;
    for (; count < nodes.size() && nodes[count].key >> 6 == parent.key; count++) {
      parent.mask |= uint64_t(1) << (nodes[count].key & 63);
      uniform = uniform && nodes[count].link == parent.link && nodes[count].mask == ~uint64_t(0);
    }
    if (!uniform) parent.link = store_nodes(nodes.first(count), pool);
    parents.push_back(parent);
    nodes = nodes.subspan(count);
  }
  return parents;
}

}  // namespace

VoxelPalette::VoxelPalette(const VoxelModel& model, std::span<const Material> materials,
                           std::optional<uint32_t> replacement)
    : paints_(model.palette) {
  if (replacement) std::ranges::fill(paints_, VoxelPaint{.material = *replacement});
  for (const VoxelPaint& paint : paints_)
    media_.push_back(materials[paint.material].transmits() ? VOXEL_GLASS : VOXEL_OPAQUE);
}

VoxelObjectRecord build_octree(const VoxelModel& model, const VoxelPalette& palette, std::vector<uint32_t>& pool) {
  VoxelObjectRecord record{.size = {model.size.x, model.size.y, model.size.z}, .palette = next_address(pool)};
  for (size_t entry = 0; entry < palette.paints().size(); entry++) {
    const VoxelPaint& paint = palette.paints()[entry];
    const uint32_t medium = palette.medium(VoxelEntry(entry));
    pool.insert(pool.end(), {medium << VOXEL_PAINT_MEDIUM_SHIFT | paint.color, paint.material});
  }

  std::vector<Node> level;
  level.reserve(model.bricks.size());
  for (const VoxelBrick& brick : model.bricks) {
    const auto entries = std::span(model.entries).subspan(brick.first_entry, std::popcount(brick.mask));
    level.push_back({brick.key >> 6, brick.mask, brick_link(entries, palette, pool)});
  }
  for (; 4 << record.root_shift < max_component(model.size); record.root_shift += 2) level = store_level(level, pool);
  record.root = store_nodes(level, pool);
  return record;
}

}  // namespace raykiln
