// Carries out what a scene changes of a mesh.
#pragma once

#include "formats/document.h"

namespace raykiln {

// All but `part` and `visibility`, which are left to the caller.
void change_mesh(Mesh& mesh, const MeshChanges& changes);

}  // namespace raykiln
