#pragma once

#include "scene/scene.h"

namespace raykiln {

// Soft neutral light: a graded surround with a key, a fill and a rim softbox, placed for the default view.
Background studio_background();

}  // namespace raykiln
