#pragma once

#include <nlohmann/json.hpp>

namespace raykiln {

// Keeps keys in the order in which they are written.
using Json = nlohmann::ordered_json;

// Ends in a newline. A name that is not UTF-8 is mended instead of failing the output.
inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace raykiln
