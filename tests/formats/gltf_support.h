// A glTF file of one triangle, for tests to alter.
#pragma once

#include <nlohmann/json.hpp>

#include "formats/gltf/gltf.h"
#include "formats/model_support.h"

namespace raykiln::test {

class GltfFile : public ModelFile {
 public:
  GltfFile() : ModelFile(read_gltf, "a.gltf") { add_floats("VEC3", 3, {0, 0, 0, 2, 0, 0, 0, 1, 0}); }

  // Sets the value at a JSON pointer.
  void set(const std::string& pointer, const std::string& json) {
    root_[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(json);
  }
  void set_in_primitive(const std::string& pointer, const std::string& json) {
    set("/meshes/0/primitives/0" + pointer, json);
  }

  // Views and accessors are numbered from 1, after those of the triangle's positions.
  void add_view(const std::string& bytes) {
    root_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_ += bytes + std::string(-bytes.size() % 4, '\0');
    root_["buffers"][0]["byteLength"] = binary_.size();
  }
  void add_accessor(const std::string& type, int count, int component_type, const std::string& bytes) {
    root_["accessors"].push_back({{"bufferView", root_["bufferViews"].size()},
                                  {"type", type},
                                  {"count", count},
                                  {"componentType", component_type}});
    add_view(bytes);
  }
  void add_floats(const std::string& type, int count, std::initializer_list<float> values) {
    add_accessor(type, count, 5126, bytes_of(values));
  }

  std::string json() const { return root_.dump(1); }
  std::string glb() const {
    std::string text = json();
    text.append(-text.size() % 4, ' ');
    const auto chunk = [](const char* type, const std::string& data) {
      return bytes_of({uint32_t(data.size())}) + std::string(type, 4) + data;
    };
    const std::string chunks = chunk("JSON", text) + chunk("BIN", binary_);
    return "glTF" + bytes_of<uint32_t>({2, uint32_t(12 + chunks.size())}) + chunks;
  }

  Scene scene() { return read(glb()); }
  std::string failure() { return error(glb()); }

 private:
  nlohmann::json root_ = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  std::string binary_;
};

}  // namespace raykiln::test
