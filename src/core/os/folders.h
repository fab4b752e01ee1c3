// Finding folders, and looking into them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace raykiln {

// XDG_CACHE_HOME, or else .cache in the home folder; on Windows, LOCALAPPDATA. Empty where the environment names none.
std::filesystem::path user_cache_folder();

// The one that holds this program; empty where the system does not tell.
std::filesystem::path program_folder();

// With a new name; empty if none can be made.
std::filesystem::path make_private_folder(const std::filesystem::path& parent);

// A private folder that is removed when the process exits; empty if none can be made.
std::filesystem::path scratch_folder();

bool may_write_in(const std::filesystem::path& folder);

// Whether the folder can be written, or else be made. It is left as it is.
bool is_usable_folder(std::filesystem::path folder);

// One of the files in libexec/raykiln, of a build folder or of an installed tree. A program's name has no ".exe".
std::optional<std::filesystem::path> find_helper(const std::string& name);

// In any order. Only * and ? are wildcards.
std::vector<std::filesystem::path> paths_matching(const std::filesystem::path& pattern);

}  // namespace raykiln
