// The material of a Mitsuba shape, from its BSDF and its emitter.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

class Materials {
 public:
  explicit Materials(Import& import) : import_(import) {}

  // Its place in the scene's list, or none for a shape that cannot be seen.
  std::optional<uint32_t> of(const Element& shape);

 private:
  Import& import_;
  std::map<std::pair<const Element*, const Element*>, std::optional<uint32_t>> known_;
};

}  // namespace raykiln::mitsuba
