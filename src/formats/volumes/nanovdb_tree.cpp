// The library's accessors follow a file's offsets blindly, so each node is checked here, and copied into its record.
#include "formats/volumes/nanovdb_tree.h"

#include <nanovdb/NanoVDB.h>

#include <cstring>

namespace raykiln {
namespace {

class NodeSource {
 public:
  NodeSource(std::string file, StoredBytes bytes)
      : file_(std::move(file)), bytes_(std::move(bytes)), unread_(bytes_.size()) {}

  // Each is read once, so nodes that share a child cannot multiply the work.
  void copy(uint64_t offset, void* record, size_t size) {
    if (offset > bytes_.size() || size > bytes_.size() - offset || size > unread_)
      throw damage("a node of its tree is out of place");
    std::memcpy(record, bytes_.read(offset, size).data(), size);
    unread_ -= size;
  }

  // The library's records cannot be constructed.
  template <class Record>
  class Copy {
   public:
    const Record* operator->() const { return reinterpret_cast<const Record*>(room_->bytes); }
    char* bytes() { return room_->bytes; }

   private:
    struct Room {
      alignas(Record) char bytes[sizeof(Record) + 1024];  // with the codes that may follow a leaf
    };
    std::unique_ptr<Room> room_ = std::make_unique_for_overwrite<Room>();
  };

  template <class Record>
  Copy<Record> take(uint64_t offset) {
    Copy<Record> record;
    copy(offset, record.bytes(), sizeof(Record));
    return record;
  }

  Error damage(std::string_view what) const { return input_error(file_, ": it is damaged: ", what); }

 private:
  std::string file_;
  StoredBytes bytes_;
  uint64_t unread_;
};

template <class Value>
Vec3f nano_value(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>)
    return {float(value), 0, 0};
  else
    return {float(value[0]), float(value[1]), float(value[2])};
}

template <class Leaf>
void read_nano_leaf(NodeSource& source, uint64_t offset, Cell first, SparseTree& tree) {
  using Data = typename Leaf::DataType;
  auto leaf = source.take<Data>(offset);
  if constexpr (!Data::FIXED_SIZE) {
    const int width_power = leaf->mFlags >> 5;
    if (width_power > 4) throw source.damage("a leaf has codes of more than 16 bits");
    source.copy(offset + sizeof(Data), leaf.bytes() + sizeof(Data), (leaf_samples / 8) << width_power);
  }
  constexpr uint32_t channels = std::is_arithmetic_v<typename Leaf::ValueType> ? 1 : 3;
  std::array<float, leaf_samples * channels> values;
  for (uint32_t i = 0; i < leaf_samples; i++) {
    const Vec3f value = nano_value(leaf->getValue(i));
    for (uint32_t channel = 0; channel < channels; channel++) values[i * channels + channel] = value[int(channel)];
  }
  tree.add_leaf(first, values);
}

template <class Node>
void read_nano_node(NodeSource& source, uint64_t offset, Cell first, SparseTree& tree) {
  if constexpr (Node::LEVEL == 0) {
    read_nano_leaf<Node>(source, offset, first, tree);
  } else {
    using Child = typename Node::ChildNodeType;
    const auto node = source.take<typename Node::DataType>(offset);
    for (uint32_t i = 0; i < Node::SIZE; i++) {
      const nanovdb::Coord place = Node::OffsetToLocalCoord(i);
      const Cell corner = first + Cell{place[0], place[1], place[2]} * int32_t(Child::DIM);
      if (node->mChildMask.isOn(i))
        read_nano_node<Child>(source, offset + node->mTable[i].child, corner, tree);
      else
        tree.add_tile(corner, Child::DIM, nano_value(node->mTable[i].value));
    }
  }
}

template <class Build>
void read_nano_root(NodeSource& source, TreeHeading heading, SparseFrame& frame) {
  using Root = nanovdb::NanoRoot<Build>;
  using Data = typename Root::DataType;
  using Upper = typename Root::ChildNodeType;
  constexpr uint64_t tree_offset = sizeof(nanovdb::GridData);
  const uint64_t offset =
      tree_offset + source.take<typename nanovdb::NanoTree<Build>::DataType>(tree_offset)->mNodeOffset[3];
  const auto root = source.take<Data>(offset);
  heading.channels = std::is_arithmetic_v<typename Root::ValueType> ? 1 : 3;
  heading.background = nano_value(root->mBackground);
  SparseTree& tree = frame.add_tree(std::move(heading));
  for (uint64_t i = 0; i < root->mTableSize; i++) {
    const auto tile = source.take<typename Data::Tile>(offset + sizeof(Data) + i * sizeof(typename Data::Tile));
    const nanovdb::Coord origin = tile->origin();
    const Cell first{origin[0], origin[1], origin[2]};
    if (tile->child != 0)
      read_nano_node<Upper>(source, offset + tile->child, first, tree);
    else
      tree.add_tile(first, Upper::DIM, nano_value(tile->value));
  }
}

using ReadNanoRoot = void (*)(NodeSource&, TreeHeading, SparseFrame&);

ReadNanoRoot nano_root_reader(nanovdb::GridType type) {
  using nanovdb::GridType;
  switch (type) {
    case GridType::Float: return read_nano_root<float>;
    case GridType::Double: return read_nano_root<double>;
    case GridType::Int16: return read_nano_root<int16_t>;
    case GridType::Int32: return read_nano_root<int32_t>;
    case GridType::Int64: return read_nano_root<int64_t>;
    case GridType::UInt32: return read_nano_root<uint32_t>;
    case GridType::Vec3f: return read_nano_root<nanovdb::Vec3f>;
    case GridType::Vec3d: return read_nano_root<nanovdb::Vec3d>;
    case GridType::Fp4: return read_nano_root<nanovdb::Fp4>;
    case GridType::Fp8: return read_nano_root<nanovdb::Fp8>;
    case GridType::Fp16: return read_nano_root<nanovdb::Fp16>;
    case GridType::FpN: return read_nano_root<nanovdb::FpN>;
    default: return nullptr;
  }
}

}  // namespace

uint64_t read_nanovdb_tree(const std::string& file, const StoredBytes& bytes, std::string name, SparseFrame& frame) {
  require_bytes(file, bytes, sizeof(nanovdb::GridData));
  NodeSource source(file, bytes);
  const auto grid = source.take<nanovdb::GridData>(0);
  if (bytes.read(0, 7) != "NanoVDB" || grid->mGridSize < sizeof(nanovdb::GridData) ||
      grid->mVersion.getMajor() != NANOVDB_MAJOR_VERSION_NUMBER)
    throw source.damage("a grid does not begin as one should");
  require_bytes(file, bytes, grid->mGridSize);
  if (name.empty()) name.assign(grid->mGridName, std::ranges::find(grid->mGridName, '\0'));

  const ReadNanoRoot read_root = nano_root_reader(grid->mGridType);
  if (read_root == nullptr || grid->mGridClass == nanovdb::GridClass::PointIndex ||
      grid->mGridClass == nanovdb::GridClass::PointData) {
    frame.pass_over(name, holds_no_numbers);
  } else {
    const double *m = grid->mMap.mMatD, *origin = grid->mMap.mVecD;
    const Transform from_indices{
        {m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {origin[0], origin[1], origin[2]}};
    const bool is_level_set = grid->mGridClass == nanovdb::GridClass::LevelSet;
    read_root(source, {.name = std::move(name), .is_level_set = is_level_set, .from_indices = from_indices}, frame);
  }
  return grid->mGridSize;
}

}  // namespace raykiln
