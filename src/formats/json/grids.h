#pragma once

#include <map>

#include "formats/json/node.h"
#include "formats/volumes/volume_file.h"

namespace raykiln {

// Reads the grids of one scene's media. Each file is read once.
class JsonGrids {
 public:
  PlacedGrid read(const Node& node);

 private:
  SharedGrid from_file(const Node& file, const std::optional<Node>& name);

  std::map<std::filesystem::path, VolumeFrame> files_;
};

}  // namespace raykiln
