// Reading whole files, and writing them so that they appear whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace raykiln {

// A pipe has no size to be judged by, and may never end.
constexpr uint64_t most_piped_bytes = uint64_t(2) << 30;

// Throws an input error that names the file and the cause. Refuses a device other than a terminal, and a pipe that
// brings more than `pipe_limit`.
std::string read_file(const std::filesystem::path& path, uint64_t pipe_limit = most_piped_bytes);

// The file that a write to this path replaces or makes: past symbolic links, and ".." after folders that do not exist.
std::filesystem::path destination_of(const std::filesystem::path& path);

// The same for every path, symbolic link and hard link that leads to one regular file. Empty where there is none.
using FileId = std::pair<uint64_t, uint64_t>;
std::optional<FileId> file_id(const std::filesystem::path& path);

// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Creates the missing folders, and throws the output error that writing this file would meet.
void check_writable(const std::filesystem::path& path);

// Writes beside the target, flushes to disk and renames. On failure an older file of that name is untouched.
// A pipe or a device such as /dev/null cannot be replaced, and is written in place.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

// For a process that is about to exit: removes the temporary files of locks and of writes in progress, and halts those
// writes.
void abandon_pending_writes();

}  // namespace raykiln
