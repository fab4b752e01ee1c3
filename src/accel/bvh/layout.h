// How nodes and leaves become the records of shared/bvh_records.h.
#pragma once

#include <cstring>

#include "accel/bvh/tree.h"

namespace raykiln::bvh {

struct TaggedSphere {
  float4 sphere;
  uint32_t tag = 0;
};

constexpr uint32_t max_leaf_size = 8;

template <class Record>
constexpr uint32_t rows_of = sizeof(Record) / sizeof(float4);

template <class Record>
void store(const Record& record, float4* rows) {
  std::memcpy(rows, &record, sizeof record);
}

struct Layout {
  TreeLimits limits;
  uint32_t node_rows;
  uint32_t triangle_packet_rows, sphere_packet_rows;
  void (*write_node)(std::span<const TreeNode> children, std::span<const uint32_t> links, float4* rows);
  void (*write_triangles)(std::span<const Triangle> triangles, float4* rows);
  void (*write_spheres)(std::span<const TaggedSphere> spheres, float4* rows);
};

extern const Layout wide_layout, compact_layout;

}  // namespace raykiln::bvh
