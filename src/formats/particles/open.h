// Recognising and opening particle files.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

enum class ParticleFormat { xyz, lammps, pdb, mmcif, csv, ply };

// By the file's name, with or without ".gz", or else by its first bytes. A PLY file counts only if it has no faces.
std::optional<ParticleFormat> detect_particle_format(const std::filesystem::path& path);

// Opening and reading throw input errors. A value that the file lacks or leaves empty is NaN in its column.
std::unique_ptr<Trajectory> open_trajectory(const std::filesystem::path& path, ParticleFormat format, MessageSink warn);

}  // namespace raykiln
