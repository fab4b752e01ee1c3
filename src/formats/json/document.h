// JSON text to a tree, and changes to that tree from the command line.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace raykiln {

// Comments and a byte-order mark are fine. An error names the file, the line and the column.
nlohmann::json parse_json(std::string_view text, const std::string& file_name);

// Applies one --set KEY=VALUE. KEY is a dotted path, in which a list takes an index or an item's name.
void apply_assignment(nlohmann::json& document, std::string_view assignment, const std::string& file_name);

}  // namespace raykiln
