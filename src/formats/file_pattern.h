// Names such as dump.*.gz, which stand for one file a frame.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

// Whether it has a * or a ?, and names no file itself.
bool is_pattern(const std::filesystem::path& name);

// The files that a pattern matches, in numeric order, or else just the name. No match is an input error.
// Folders, pipes and devices never match.
std::vector<std::filesystem::path> files_named(const std::filesystem::path& name);

// Without .gz, the extension, and a pattern's wildcards.
std::string stem_of(const std::filesystem::path& name);

// Orders runs of digits by their value, so that f9 comes before f10.
bool in_numeric_order(std::string_view a, std::string_view b);

}  // namespace raykiln
