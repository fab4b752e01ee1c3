// The bytes of an input file, which may be gzipped whatever its format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/os/files.h"

namespace raykiln {

// The whole file, inflated if it is gzipped. A pipe and a gzip stream have no size to be judged by beforehand, so they
// are refused once they bring more than `limit`. Throws input errors.
std::string read_input(const std::filesystem::path& path, uint64_t limit = most_piped_bytes);

// In lower case and with its dot: ".obj" for a.OBJ and for a.obj.gz.
std::string extension_within_gzip(const std::filesystem::path& path);

// Whether that extension is one of a list with blanks between them.
bool has_extension_among(const std::filesystem::path& path, std::string_view extensions);

}  // namespace raykiln
