#pragma once

#include "formats/document.h"
#include "formats/json/node.h"

namespace raykiln {

// Adds the media, materials and objects of a scene file. An object's keys count between `defaults`, those of the render
// block, and `overrides`, those of the flags.
void read_objects(const Node& root, const Settings& defaults, const Settings& overrides, Document& document);

}  // namespace raykiln
