#include "accel/octree/octree.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "core/error.h"

namespace raykiln {
namespace {

static_assert(no_voxel == VOXEL_NONE && max_voxel_side < 1 << 2 * OCTREE_MAX_DEPTH);

struct Node {
  uint64_t key;  // its place among the nodes of its level
  uint64_t mask;
  uint32_t link;
  uint32_t full_of = VOXEL_AIR;  // the medium of all its cells, or else air
};

uint32_t medium_if_full(uint64_t mask, uint32_t link) {
  return ~mask == 0 ? link >> OCTREE_MEDIUM_SHIFT : uint32_t(VOXEL_AIR);
}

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

uint32_t store_shorts(std::span<const uint16_t> values, std::vector<uint32_t>& pool) {
  const uint32_t address = next_address(pool);
  for (size_t i = 0; i < values.size(); i += 2)
    pool.push_back(values[i] | (i + 1 < values.size() ? uint32_t(values[i + 1]) << 16 : 0));
  return address;
}

// A smooth surface of one colour cuts its bricks in only a few thousand ways. Storing each once makes the tree a
// quarter of the size, and so keeps it in the cache.
class SharedBricks {
 public:
  const std::vector<Node>& bricks() const { return bricks_; }

  // Empty unless all of them can be shared.
  std::vector<uint16_t> number(std::span<const Node> siblings) {
    const auto is_uniform = [](const Node& brick) { return (brick.link & OCTREE_UNIFORM) != 0; };
    if (!std::ranges::all_of(siblings, is_uniform) || bricks_.size() + siblings.size() > 1 << 16) return {};
    std::vector<uint16_t> result;
    for (const Node& brick : siblings) {
      const auto [found, is_new] = numbers_.try_emplace({brick.mask, brick.link}, uint16_t(bricks_.size()));
      if (is_new) bricks_.push_back(brick);
      result.push_back(found->second);
    }
    return result;
  }

 private:
  std::vector<Node> bricks_;
  std::map<std::pair<uint64_t, uint32_t>, uint16_t> numbers_;
};

uint32_t brick_link(std::span<const VoxelEntry> entries, const VoxelPalette& palette, std::vector<uint32_t>& pool) {
  const VoxelMedium medium = palette.medium(entries[0]);
  const uint32_t medium_bits = uint32_t(medium) << OCTREE_MEDIUM_SHIFT;
  if (std::ranges::all_of(entries, [&](VoxelEntry entry) { return entry == entries[0]; }))
    return medium_bits | OCTREE_UNIFORM | entries[0];

  const bool mixed = std::ranges::any_of(entries, [&](VoxelEntry entry) { return palette.medium(entry) != medium; });
  return (mixed ? 0 : medium_bits) | store_shorts(entries, pool);
}

// Stores a parent's children, behind the mask of those that are full of the medium that fills the most.
void store_children(std::span<const Node> children, SharedBricks* shared, Node& parent, std::vector<uint32_t>& pool) {
  uint64_t full[VOXEL_OPAQUE + 1] = {};
  for (const Node& child : children) full[child.full_of] |= uint64_t(1) << (child.key & 63);
  const uint32_t medium =
      std::popcount(full[VOXEL_GLASS]) > std::popcount(full[VOXEL_OPAQUE]) ? VOXEL_GLASS : VOXEL_OPAQUE;
  const uint64_t mask = full[medium];
  if (mask != 0) pool.insert(pool.end(), {uint32_t(mask), uint32_t(mask >> 32)});

  const std::vector<uint16_t> numbers = shared != nullptr ? shared->number(children) : std::vector<uint16_t>();
  parent.link = numbers.empty() ? store_nodes(children, pool) : OCTREE_SHARES_BRICKS | store_shorts(numbers, pool);
  if (mask != 0) parent.link |= medium << OCTREE_MEDIUM_SHIFT;
  parent.full_of = medium_if_full(mask, parent.link);
}

// Stores a level's nodes, but for those that a uniform parent stands for, and returns the level above. `shared` is null
// above the bricks.
std::vector<Node> store_level(std::span<const Node> nodes, SharedBricks* shared, std::vector<uint32_t>& pool) {
  std::vector<Node> parents;
  while (!nodes.empty()) {
    Node parent{nodes[0].key >> 6, 0, nodes[0].link};
    bool uniform = (parent.link & OCTREE_UNIFORM) != 0;
    size_t count = 0;
    for (; count < nodes.size() && nodes[count].key >> 6 == parent.key; count++) {
      parent.mask |= uint64_t(1) << (nodes[count].key & 63);
      uniform = uniform && nodes[count].link == parent.link && nodes[count].mask == ~uint64_t(0);
    }
    parent.full_of = medium_if_full(parent.mask, parent.link);
    if (!uniform) store_children(nodes.first(count), shared, parent, pool);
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

VoxelObjectRecord build_octree(const VoxelModel& model, const VoxelPalette& palette, std::vector<uint32_t>& pool,
                               std::vector<uint32_t>& paints) {
  VoxelObjectRecord record{.size = {model.size.x, model.size.y, model.size.z}, .palette = next_address(paints)};
  for (size_t entry = 0; entry < palette.paints().size(); entry++) {
    const VoxelPaint& paint = palette.paints()[entry];
    const uint32_t medium = palette.medium(VoxelEntry(entry));
    paints.insert(paints.end(), {medium << VOXEL_PAINT_MEDIUM_SHIFT | paint.color, paint.material});
  }

  std::vector<Node> level;
  level.reserve(model.bricks.size());
  for (const VoxelBrick& brick : model.bricks) {
    const auto entries = std::span(model.entries).subspan(brick.first_entry, std::popcount(brick.mask));
    const uint32_t link = brick_link(entries, palette, pool);
    level.push_back({brick.key >> 6, brick.mask, link, medium_if_full(brick.mask, link)});
  }
  SharedBricks shared;
  for (; 4 << record.root_shift < max_component(model.size); record.root_shift += 2)
    level = store_level(level, record.root_shift == 0 ? &shared : nullptr, pool);
  record.shared_bricks = store_nodes(shared.bricks(), pool);
  record.root = store_nodes(level, pool);
  return record;
}

}  // namespace raykiln
