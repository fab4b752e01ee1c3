#pragma once

#include <map>

#include "formats/json/media.h"
#include "formats/json/textures.h"
#include "scene/scene.h"

namespace raykiln {

// Reads the materials of one scene into it.
class JsonMaterials {
 public:
  JsonMaterials(Scene& scene, JsonMedia& media)
      : materials_(scene.materials), media_(media), textures_(scene.textures) {}

  // The scene's block of them, which must outlive this.
  void read_named(const Node& block);

  // Of a material that is given by its name, or is written in place and so is added.
  uint32_t index_of(const Node& material) { return index_of(material, 0); }

 private:
  struct Named {
    Node node;
    std::optional<uint32_t> index;
  };

  uint32_t index_of(const Node& material, int depth);
  uint32_t index_of_named(const std::string& name, int depth);
  uint32_t add(const Node& node, int depth);

  std::vector<Material>& materials_;
  JsonMedia& media_;
  JsonTextures textures_;
  std::map<std::string, Named> named_;
};

}  // namespace raykiln
