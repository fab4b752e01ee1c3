// Telling JSON by its first bytes, for scenes and glTF alike.
#pragma once

#include "formats/file_head.h"

namespace raykiln {

// An object, or a comment before one.
inline bool looks_like_json(const FileHead& head) { return head.first_row().find_first_of("{/") == 0; }

}  // namespace raykiln
