// Saves samples that have no other place to go.
#pragma once

#include <filesystem>

#include "film/render_state.h"

namespace raykiln {

// Writes NAME.partial.rkfilm for the output NAME.EXT: beside it, or else in the working, cache or temporary folder. It
// replaces no file. Returns the path, or an empty one if no place takes it.
std::filesystem::path rescue_samples(const RenderState& state, const std::filesystem::path& output);

}  // namespace raykiln
