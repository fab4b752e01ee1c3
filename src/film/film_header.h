// The JSON at the start of an .rkfilm: all of a RenderState but its arrays.
#pragma once

#include <string>
#include <string_view>

#include "film/render_state.h"

namespace raykiln {

std::string encode_film_header(const RenderState& state);

struct FilmHeader {
  RenderState state;
  bool has_noise = false, has_layers = false;
};

// Empty where the text is not a header, or a value is out of range.
std::optional<FilmHeader> decode_film_header(std::string_view text);

// The same JSON as in the header, for an EXR's idNames.
std::string id_names_text(const IdNames& names);

}  // namespace raykiln
