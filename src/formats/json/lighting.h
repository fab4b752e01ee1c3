// The background and the lights of a JSON scene.
#pragma once

#include "formats/document.h"
#include "formats/json/node.h"

namespace raykiln {

void read_background(const Node& node, Document& document);
void read_lights(const Node& list, Scene& scene);

}  // namespace raykiln
