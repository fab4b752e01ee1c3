// From the XML files of a Mitsuba scene to one tree.
#pragma once

#include "formats/mitsuba/search_path.h"

namespace raykiln::mitsuba {

// The <scene>, with its includes in place, each $NAME replaced, each <ref> linked, and names in today's spelling.
Element read_tree(const std::filesystem::path& path, const std::vector<std::string>& definitions, SearchPath& files);

}  // namespace raykiln::mitsuba
