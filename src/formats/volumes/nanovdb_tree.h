// The tree of one NanoVDB grid.
#pragma once

#include "formats/volumes/sparse_tree.h"
#include "formats/volumes/stored_bytes.h"

namespace raykiln {

// The bytes begin with the grid; returns how many it takes. Without a name, the grid's own serves, which may be cut
// short.
uint64_t read_nanovdb_tree(const std::string& file, const StoredBytes& bytes, std::string name, SparseFrame& frame);

}  // namespace raykiln
