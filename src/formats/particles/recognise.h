// Telling particle files by their first lines, and by the names that are no plain extension.
#pragma once

#include "formats/file_head.h"

namespace raykiln {

bool looks_like_lammps(const FileHead& head);
bool looks_like_cif(const FileHead& head);
bool looks_like_pdb(const FileHead& head);
bool looks_like_xyz(const FileHead& head);
bool looks_like_csv(const FileHead& head);
bool looks_like_vasp(const FileHead& head);
bool looks_like_lammps_data(const FileHead& head);
bool looks_like_tinker(const FileHead& head);
bool looks_like_mol2(const FileHead& head);
bool looks_like_sdf(const FileHead& head);
bool looks_like_psf(const FileHead& head);
bool looks_like_dcd(const FileHead& head);
bool looks_like_netcdf(const FileHead& head);

// The Protein Data Bank numbers an entry's biological assemblies: .pdb1, .pdb2 and so on.
bool is_pdb_assembly(const std::filesystem::path& path);

}  // namespace raykiln
