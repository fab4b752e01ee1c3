#pragma once

#include "film/film.h"

namespace raykiln {

// Adds what the shadow catchers have caught. Laid over the colour that they would have alone, the picture is then as if
// they were seen: the channel that is darkened most gives the alpha, and what the others keep beyond that is added
// light.
void add_caught_shadows(const Film& film, Image& image);

}  // namespace raykiln
