#pragma once

#include "film/denoiser.h"
#include "film/film.h"

namespace raykiln {

// The film's picture without its noise.
Image develop_denoised(const Film& film, const AovLayers& layers, const Denoiser& denoiser);

}  // namespace raykiln
