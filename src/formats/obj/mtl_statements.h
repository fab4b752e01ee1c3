// The statements of one MTL file.
#pragma once

#include "formats/obj/mtl_library.h"

namespace raykiln {

// Looks for every image that the file names, and decodes none.
std::vector<Mtl> read_mtl_statements(const std::filesystem::path& path, const LinkFinder& links);

}  // namespace raykiln
