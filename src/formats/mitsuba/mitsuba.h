// Mitsuba's XML scenes, in the spelling of version 3 or of 0.5 and 0.6. docs/reference/mitsuba.md says what is read.
#pragma once

#include "formats/document.h"

namespace raykiln {

bool looks_like_mitsuba(const FileHead& head);

Document read_mitsuba_scene(const std::filesystem::path& path, const SceneChanges& changes, const ReadContext& context);

}  // namespace raykiln
