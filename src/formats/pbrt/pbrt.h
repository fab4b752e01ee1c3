// The scenes of pbrt 4 and 3, which docs/reference/pbrt.md describes.
#pragma once

#include "formats/document.h"

namespace raykiln {

bool looks_like_pbrt(const FileHead& head);

Document read_pbrt_scene(const std::filesystem::path& path, const SceneChanges& changes, const ReadContext& context);

}  // namespace raykiln
