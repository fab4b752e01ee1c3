// The material of a Mitsuba shape, from its BSDF and its emitter.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

class Materials {
 public:
  explicit Materials(Import& import) : import_(import) {}

  // Its place in the scene's list, or none for a shape that cannot be seen. In Mitsuba a normal map's green is a
  // quarter turn from u whichever way v runs, so the shape must say whether that is down the image.
  std::optional<uint32_t> of(const Element& shape, bool green_points_down);

 private:
  Import& import_;
  std::map<std::tuple<const Element*, const Element*, bool>, std::optional<uint32_t>> known_;
};

}  // namespace raykiln::mitsuba
