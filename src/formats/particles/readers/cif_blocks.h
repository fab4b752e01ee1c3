// gemmi's CIF parser, behind plain types. It is slow to compile, and its source file is C++17.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace raykiln {

// The values of each tag, unquoted, and empty for "?" and ".". Tags are in lower case, with '_' for '.'.
using CifBlock = std::map<std::string, std::vector<std::string>>;

// Throws gemmi's exceptions, whose messages have the path and the line.
std::vector<CifBlock> parse_cif_blocks(const std::string& text, const std::string& path);

}  // namespace raykiln
