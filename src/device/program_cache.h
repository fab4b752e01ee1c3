// Compiled programs on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "device/device_info.h"

namespace raykiln {

// RAYKILN_CACHE_DIR, or else raykiln in the user's cache folder. Empty where the environment names neither.
std::filesystem::path cache_folder();

// Everything that a compiled binary depends on.
std::string program_key(const DeviceInfo& device, std::string_view source, std::string_view options);

// Empty unless the entry is whole and was stored under this very key.
std::optional<std::string> load_cached_program(const std::filesystem::path& folder, const std::string& key);

// Throws an output error where the folder cannot be written.
void store_cached_program(const std::filesystem::path& folder, const std::string& key, std::string_view binary);

}  // namespace raykiln
