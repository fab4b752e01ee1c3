// Works out, texel by texel, what a range between two colours cannot express.
#pragma once

#include <functional>

#include "formats/pbrt/field.h"
#include "formats/pbrt/images.h"

namespace raykiln::pbrt {

class Baker {
 public:
  using Formula = std::function<Color(Color, Color, Color)>;

  explicit Baker(Images& images) : images_(images) {}

  // An image of the formula. None unless the fields that vary lie alike on a surface, and the limit allows it.
  std::optional<Field> bake(const std::array<Field, 3>& fields, const Formula& formula);

  // pbrt holds a reflectance to 1, however its texture is scaled.
  Field at_most_one(const Field& field);

 private:
  Images& images_;
  uint64_t baked_texels_ = 0;
};

}  // namespace raykiln::pbrt
