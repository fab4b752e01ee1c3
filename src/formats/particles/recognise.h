// Telling particle files by their first lines, and by the names that are no plain extension.
#pragma once

#include "formats/file_head.h"

namespace raykiln {

bool looks_like_lammps(const FileHead& head);
bool looks_like_cif(const FileHead& head);
bool looks_like_pdb(const FileHead& head);
bool looks_like_xyz(const FileHead& head);
bool looks_like_csv(const FileHead& head);

// The Protein Data Bank numbers an entry's biological assemblies: .pdb1, .pdb2 and so on.
bool is_pdb_assembly(const std::filesystem::path& path);

}  // namespace raykiln
