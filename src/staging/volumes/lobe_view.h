#pragma once

#include "staging/volumes/field.h"

namespace raykiln {

// The orbit from which the lobes of a signed field hide the least of those of the other sign.
std::array<double, 2> view_between_lobes(const Field& field, UpAxis up);

}  // namespace raykiln
