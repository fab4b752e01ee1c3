// One function to a format.
#pragma once

#include <filesystem>
#include <memory>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

std::unique_ptr<Trajectory> open_xyz(const std::filesystem::path& path, MessageSink warn);

}  // namespace raykiln
