// The current transform of a pbrt file, and the directives that change it.
#pragma once

#include <optional>

#include "formats/pbrt/statement.h"

namespace raykiln::pbrt {

// What the statement makes of `current`; nothing if it is no such directive.
std::optional<Transform> transformed_by(const Statement& statement, const Transform& current);

}  // namespace raykiln::pbrt
