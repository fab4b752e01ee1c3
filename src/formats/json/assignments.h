// JSON text to a tree, and changes to that tree from the command line.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace raykiln {

// Throws an input error for a scene that is past the limit.
void check_scene_bytes(uint64_t bytes, const std::string& file_name);

// A scene's text, in which no object may give a key twice.
nlohmann::json parse_json(std::string_view text, const std::string& file_name);

// Applies one --set KEY=VALUE. KEY is a dotted path, in which a list takes an index or an item's name.
void apply_assignment(nlohmann::json& document, std::string_view assignment, const std::string& file_name);

}  // namespace raykiln
