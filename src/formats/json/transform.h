#pragma once

#include "core/transform.h"
#include "formats/json/node.h"

namespace raykiln {

// The one under this key of the object, or else the identity.
Transform read_transform(const Node& object, std::string_view key = "transform");

}  // namespace raykiln
