// Finding the files that a model names: buffers, material libraries and textures.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace raykiln {

// Whether it is a pipe, a device or a socket, or has no size, as the files of /proc that pass for regular.
bool may_block(const std::filesystem::path& path);

// Looks for `name` from the folder of `referrer`. Names come from other machines, so backslashes and the wrong case
// are forgiven, and a path that leads nowhere is tried as a bare name beside `referrer`.
// Only regular files with content are found, never a pipe or a device.
std::optional<std::filesystem::path> find_linked_file(const std::filesystem::path& referrer, std::string_view name);

}  // namespace raykiln
