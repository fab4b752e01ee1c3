// A glTF file of boxes and lights.
#pragma once

#include "core/text.h"
#include "formats/gltf_support.h"

namespace raykiln::test {

class BoxModel : public GltfFile {
 public:
  enum Facing { outward = 2, inward };

  BoxModel() {
    add_floats("VEC3", 8, {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1});
    std::string indices = bytes_of<uint8_t>(
        {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5});
    add_accessor("SCALAR", 36, 5121, indices);
    add_accessor("SCALAR", 36, 5121, {indices.rbegin(), indices.rend()});
  }

  void add_node(const std::string& json) {
    set(concat("/nodes/", nodes_), json);
    set(concat("/scenes/0/nodes/", nodes_), concat(nodes_));
    nodes_++;
  }

  // `more` has further keys of its material, each after a comma.
  void add_box(Vec3 center, Vec3 half_size, Facing facing = outward, const std::string& more = "") {
    set(concat("/materials/", boxes_),
        R"({"pbrMetallicRoughness": {"baseColorFactor": [0.7, 0.2, 0.2, 1], "metallicFactor": 0})" + more + "}");
    set(concat("/meshes/", boxes_), concat(R"({"primitives": [{"attributes": {"POSITION": 1}, "indices": )",
                                           int(facing), R"(, "material": )", boxes_, "}]}"));
    add_node(
        concat(R"({"mesh": )", boxes_++, R"(, "translation": )", list(center), R"(, "scale": )", list(half_size), "}"));
  }

  void add_lamp_box(Vec3 center, Vec3 half_size, double strength) {
    add_box(center, half_size, outward,
            concat(R"(, "emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_emissive_strength": )",
                   R"({"emissiveStrength": )", strength, "}}"));
  }

  // A sun shines straight down.
  void add_light(std::string_view type, double intensity, Vec3 position = {}) {
    set(concat("/extensions/KHR_lights_punctual/lights/", lights_),
        concat(R"({"type": ")", type, R"(", "intensity": )", intensity, "}"));
    add_node(concat(R"({"rotation": [-0.7071, 0, 0, 0.7071], "translation": )", list(position),
                    R"(, "extensions": {"KHR_lights_punctual": {"light": )", lights_++, "}}}"));
  }

  std::filesystem::path saved() { return folder.write("boxes.glb", glb()); }

 private:
  static std::string list(Vec3 v) { return concat("[", v.x, ",", v.y, ",", v.z, "]"); }

  int nodes_ = 0, boxes_ = 0, lights_ = 0;
};

inline BoxModel& add_cube_on_floor(BoxModel& model) {
  model.add_box({0, -0.01, 0}, {10, 0.01, 10});
  model.add_box({0, 1, 0}, {1, 1, 1});
  return model;
}

}  // namespace raykiln::test
