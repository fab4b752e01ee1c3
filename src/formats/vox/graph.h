// The scene graph of a .vox file: transforms, groups, shapes and layers.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/transform.h"
#include "formats/vox/chunk.h"

namespace raykiln::vox {

struct Placement {
  uint32_t model = 0;
  Transform transform;  // of whole numbers, from the model's pivot
};

class Graph {
 public:
  void read_transform(Chunk& chunk);
  void read_group(Chunk& chunk);
  void read_shape(Chunk& chunk);
  void read_layer(Chunk& chunk);

  bool empty() const { return nodes_.empty(); }
  // What is visible in the first frame, in the file's order. `file` is named in errors.
  std::vector<Placement> placements(const std::string& file) const;

 private:
  struct Node {
    bool hidden = false;
    int32_t layer = -1;
    Transform transform;
    std::vector<int32_t> children;
    std::vector<uint32_t> models;
  };

  Node& read_node(Chunk& chunk);

  std::map<int32_t, Node> nodes_;
  std::set<int32_t> hidden_layers_;
};

}  // namespace raykiln::vox
