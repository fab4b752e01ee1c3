// What every system does alike before it writes or locks a file.
#pragma once

#include <filesystem>

#include "core/error.h"

namespace raykiln {

// `cause` is an errno.
Error write_failure(const std::filesystem::path& path, int cause);
Error in_use(const std::filesystem::path& guarded);

// Its destination, with the missing folders made. Throws if no file can be there.
std::filesystem::path prepare_target(const std::filesystem::path& path);

std::filesystem::path temporary_beside(const std::filesystem::path& target);
std::filesystem::path lock_beside(const std::filesystem::path& target);

}  // namespace raykiln
