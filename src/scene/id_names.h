// What the numbers of the id layer stand for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace raykiln {

struct IdName {
  uint32_t first, last;
  std::string name, material;
};

using IdNames = std::vector<IdName>;

}  // namespace raykiln
