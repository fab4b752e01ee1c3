#pragma once

#include "scene/material.h"

namespace raykiln {

// For a texture that a reader worked out, and that is in no file: the data URI of a TGA, or of a PFM if it has floats.
std::string data_uri_of(const Texture& texture);

}  // namespace raykiln
