// The picture of a film whose samples are shared among four pixels. shared/splats.h describes its cells.
#pragma once

#include "film/film.h"

namespace raykiln {

// Of a pixel, over that of a cell: the integral of the tent's square.
constexpr double variance_left_by_splats = 4.0 / 9;

Image develop_splats(const Film& film);

}  // namespace raykiln
