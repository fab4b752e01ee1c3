// Finding folders, and looking into them.
#pragma once

#include <filesystem>
#include <vector>

namespace raykiln {

// XDG_CACHE_HOME, or else .cache in the home folder. Empty where the environment names neither.
std::filesystem::path user_cache_folder();

// The one that holds this program; empty where the system does not tell.
std::filesystem::path program_folder();

// A private folder that is removed when the process exits; empty if none can be made.
std::filesystem::path scratch_folder();

// Whether the folder can be written, or else be made. It is left as it is.
bool is_usable_folder(std::filesystem::path folder);

// In any order. Only * and ? are wildcards.
std::vector<std::filesystem::path> paths_matching(const std::filesystem::path& pattern);

}  // namespace raykiln
