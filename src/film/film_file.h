// The .rkfilm format of checkpoints and shards; docs/internals/rkfilm.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "film/render_state.h"

namespace raykiln {

constexpr std::string_view film_file_extension = ".rkfilm";

std::string encode_film_file(const RenderState& state);

// Throws an input error that starts with `name`.
RenderState decode_film_file(std::string_view bytes, const std::string& name);

}  // namespace raykiln
