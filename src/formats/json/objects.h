#pragma once

#include "formats/document.h"
#include "formats/json/node.h"

namespace raykiln {

// Adds the media, materials and objects of a scene file. An object's keys win over `defaults`, from the render block,
// and lose to `overrides`, from the flags.
void read_objects(const Node& root, const Settings& defaults, const Settings& overrides, Document& document);

}  // namespace raykiln
