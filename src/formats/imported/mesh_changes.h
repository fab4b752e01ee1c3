// Carries out what a scene changes of a mesh.
#pragma once

#include "formats/document.h"

namespace raykiln {

// All but the choice of a part.
void change_mesh(Mesh& mesh, const MeshChanges& changes);

}  // namespace raykiln
