// The grids of OpenVDB and NanoVDB: leaves of 8x8x8 values, tiles of one value, and a background.
#pragma once

#include <array>
#include <deque>
#include <unordered_map>

#include "core/error.h"
#include "formats/volumes/volume_file.h"

namespace raykiln {

constexpr size_t leaf_samples = 512;
constexpr std::string_view holds_no_numbers = "it holds points, or other things than numbers and vectors of three";

struct TreeHeading {
  std::string name;
  uint32_t channels = 1;
  bool is_level_set = false;
  Vec3f background;
  Transform from_indices;
};

// Past the limits, it throws input errors that name the file.
class SparseTree : public GridSamples {
 public:
  SparseTree(std::filesystem::path file, TreeHeading heading);

  // Z runs fastest among the values, and the channels of a sample lie together.
  void add_leaf(Cell first, std::span<const float> values);
  // The side is 8, 128 or 4096.
  void add_tile(Cell first, int32_t side, Vec3f value);

  void read(CellRange range, uint32_t channel, std::span<float> values) const override;

 private:
  friend class SparseFrame;

  struct Node {
    Vec3f value;
    int32_t first_leaf = -1;  // one for each channel, unless it is a tile
  };
  struct CellHash {
    size_t operator()(Cell cell) const;
  };
  static constexpr std::array<int32_t, 3> sides{8, 128, 4096};

  void add_node(Cell first, size_t level, Node node, Cell last);
  Node node_at(Cell first) const;
  std::vector<Cell> filled_blocks() const;

  std::filesystem::path file_;
  TreeHeading heading_;
  std::array<std::unordered_map<Cell, Node, CellHash>, 3> nodes_;  // for each side, by the first cell
  std::deque<std::array<float, leaf_samples>> leaves_;             // with x running fastest
  uint64_t block_count_ = 0;
  Cell lower_, upper_;  // the box round all that is not background, which the grid covers
  float scale_ = 1;     // of the distances of a level set
};

// Gathers the trees of a file.
class SparseFrame {
 public:
  explicit SparseFrame(std::filesystem::path file) : file_(std::move(file)) {}

  SparseTree& add_tree(TreeHeading heading);
  // Tells why a grid is left out.
  void pass_over(const std::string& name, std::string_view reason);

  // Warns of the grids that were left out, or throws if all were.
  VolumeFrame finish(const MessageSink& warn);

 private:
  void count_grid() const;

  std::filesystem::path file_;
  std::vector<std::shared_ptr<SparseTree>> trees_;
  std::vector<std::string> omissions_;
};

}  // namespace raykiln
