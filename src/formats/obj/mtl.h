// From MTL's Phong and PBR keys to materials.
#pragma once

#include "formats/obj/obj_statements.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

// A scene without objects that holds a material for each surface of `obj`, in order, and their textures.
Scene read_obj_materials(const std::filesystem::path& path, const ObjFile& obj, const ReadContext& context);

}  // namespace raykiln
