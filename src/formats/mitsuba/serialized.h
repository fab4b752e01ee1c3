// Mitsuba's .serialized files: meshes without materials, each in a zlib stream of its own.
#pragma once

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_serialized(const FileHead& head);

// A mesh for each of the file's, in its order.
Scene read_serialized(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
