// The bytes of an input file, which may be gzipped whatever its format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/os/files.h"

namespace raykiln {

// The whole file, inflated if it is gzipped. A pipe and a gzip stream have no size to be judged by beforehand, so they
// are refused once they bring more than `limit`. Throws input errors.
std::string read_input(const std::filesystem::path& path, uint64_t limit = most_piped_bytes);

// The first 64 KiB of what read_input gives, to recognise a format by. Empty for what cannot be read, and for a pipe,
// which could not be read again.
std::string read_head(const std::filesystem::path& path);

// In lower case and with its dot: ".obj" for a.OBJ and for a.obj.gz.
std::string extension_within_gzip(const std::filesystem::path& path);

}  // namespace raykiln
