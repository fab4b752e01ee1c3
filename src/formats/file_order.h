// The order in which numbered files play.
#pragma once

#include <filesystem>
#include <vector>

namespace raykiln {

// By the numbers in the names. All names together tell whether 1.10 is a time or two counters, and whether a dash is a
// minus sign.
void sort_by_numbers(std::vector<std::filesystem::path>& files);

}  // namespace raykiln
