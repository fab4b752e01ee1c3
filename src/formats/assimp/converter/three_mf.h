// From 3MF to glTF, by lib3mf, since assimp loses its colours and textures.
#pragma once

#include <string>

namespace raykiln {

// In metres, with Z up as in the file. Throws std::runtime_error.
std::string glb_of_3mf(std::string file);

}  // namespace raykiln
