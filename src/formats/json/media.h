#pragma once

#include "formats/json/grids.h"

namespace raykiln {

// Reads the media of one scene into it.
class JsonMedia {
 public:
  explicit JsonMedia(Scene& scene) : scene_(scene) {}

  void read_named(const Node& block);
  void read_fog(const Node& node);

  // Of a medium that is given by its name, or is written in place and so is added.
  uint32_t index_of(const Node& medium);
  // Likewise, but it is not added.
  Medium medium_of(const Node& medium);

 private:
  Medium read(const Node& node, std::vector<std::string_view> keys = {});
  uint32_t add(Medium medium);

  Scene& scene_;
  JsonGrids grids_;
  std::map<std::string, uint32_t> named_;
};

}  // namespace raykiln
