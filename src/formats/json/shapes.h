// The objects that are given by numbers, and name no file.
#pragma once

#include <functional>
#include <span>

#include "formats/json/node.h"
#include "scene/scene.h"

namespace raykiln {

// Gives the index of an object's material, which it may first add to the scene.
using MaterialOf = std::function<uint32_t(const Node& object)>;

struct ShapeReader {
  std::string_view type;
  void (*add)(const Node& object, const MaterialOf& material_of, Scene& scene);
};

std::span<const ShapeReader> shape_readers();

}  // namespace raykiln
