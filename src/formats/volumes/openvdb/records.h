// What the program raykiln-openvdb writes for raykiln to read. Each record is followed by `size` bytes.
#pragma once

#include <cstdint>

namespace raykiln::vdb {

enum class RecordKind : uint32_t {
  grid,            // a GridHeading and the name; its leaves and tiles follow
  leaf,            // floats
  tile,            // three floats
  grid_of_others,  // the name of a grid that holds neither numbers nor vectors
  frustum_grid,    // the name of a grid whose cells are not all alike
  failure,         // a message, and nothing follows
  end,
};

struct Record {
  RecordKind kind;
  uint32_t size;
  int32_t first[3], side;  // of a leaf or a tile
};

struct GridHeading {
  double from_indices[16];  // column by column
  float background[3];
  uint32_t channels, is_level_set, unused;
};

constexpr uint32_t longest_text = 200;

}  // namespace raykiln::vdb
