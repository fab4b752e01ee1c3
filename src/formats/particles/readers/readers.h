// The reader of each format. Opening and reading throw input errors. A value that a file lacks is NaN in its column.
#pragma once

#include <filesystem>
#include <memory>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

std::unique_ptr<Trajectory> open_xyz(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_lammps(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_cif(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_csv(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_pqr(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_vasp(const std::filesystem::path& path, MessageSink warn);
std::unique_ptr<Trajectory> open_ply_points(const std::filesystem::path& path, MessageSink warn);

// The models of a biological assembly are its parts, and make one frame.
std::unique_ptr<Trajectory> open_pdb(const std::filesystem::path& path, MessageSink warn);

// Without a header, a fourth column is a radius in CSV, but a scanner's intensity in a bare list of points.
enum class TableKind { csv, bare_points };
std::unique_ptr<Trajectory> open_table(const std::filesystem::path& path, TableKind kind, MessageSink warn);

// Whether the file's header is that of a PLY file without faces.
bool is_ply_of_points(const std::filesystem::path& path);

}  // namespace raykiln
