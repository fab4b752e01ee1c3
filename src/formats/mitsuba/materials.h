// The material of a Mitsuba shape, from its BSDF, its emitter and its media.
#pragma once

#include "formats/mitsuba/media.h"

namespace raykiln::mitsuba {

class Materials {
 public:
  Materials(Import& import, Media& media) : import_(import), media_(media) {}

  // Its place in the scene's list, or none for a shape that cannot be seen and bounds no medium.
  std::optional<uint32_t> of(const Element& shape, const MediaSides& sides);

 private:
  Import& import_;
  Media& media_;
  // By BSDF, emitter, subsurface and media.
  std::map<std::tuple<const Element*, const Element*, const Element*, MediaSides>, std::optional<uint32_t>> known_;
};

}  // namespace raykiln::mitsuba
