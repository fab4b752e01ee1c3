// The formats that the chemfiles library reads, through the program of main.cpp.
#pragma once

#include <filesystem>
#include <memory>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

enum class ChemfilesFormat { gro, xtc, trr, dcd, psf, netcdf, amber_restart, lammps_data, mol2, sdf, tinker };

std::unique_ptr<Trajectory> open_with_chemfiles(ChemfilesFormat format, const std::filesystem::path& path,
                                                MessageSink warn);

template <ChemfilesFormat format>
std::unique_ptr<Trajectory> open_chemfiles(const std::filesystem::path& path, MessageSink warn) {
  return open_with_chemfiles(format, path, std::move(warn));
}

}  // namespace raykiln
