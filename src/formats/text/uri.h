// The encodings of URIs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raykiln::gltf {

bool is_data_uri(std::string_view uri);

// Of any media type; none if the URI is malformed.
std::optional<std::string> decode_data_uri(std::string_view uri);

std::string encode_data_uri(std::string_view media_type, std::string_view bytes);

// Turns %20 into a space, and so on.
std::string percent_decode(std::string_view text);

}  // namespace raykiln::gltf
