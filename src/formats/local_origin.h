// Keeping the detail of coordinates that lie far from zero, as a survey's do. A float holds 5,403,210 m only to half a
// metre, so such a mesh is stored relative to an origin of its own, which its instance holds in doubles.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/vector.h"
#include "formats/text/word_reader.h"

namespace raykiln {

// A point among the positions if floats would lose detail that they keep relative to it, and otherwise zero.
Vec3 local_origin(std::span<const Vec3> positions);

std::vector<Vec3f> relative_to(Vec3 origin, std::span<const Vec3> positions);

// As WordReader::to_finite, but keeps the precision of a double.
double to_coordinate(const WordReader& text, std::string_view word);

}  // namespace raykiln
