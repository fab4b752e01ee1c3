// pbrt's lights, other than the shapes that emit.
#pragma once

#include "formats/pbrt/images.h"

namespace raykiln::pbrt {

void add_light(Reading& reading, Images& images, const Statement& light);

// The colour `name`, with the light's scale and the film's. A light that gives its `power` or `illuminance` is scaled
// by that too, and `amount_of_one` is how much of it a strength of 1 would have.
Color light_strength(Reading& reading, const Statement& light, std::string_view name, double amount_of_one);

}  // namespace raykiln::pbrt
