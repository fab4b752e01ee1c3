#pragma once

#include "formats/json/node.h"
#include "scene/material.h"

namespace raykiln {

Material read_material(const Node& node);

}  // namespace raykiln
