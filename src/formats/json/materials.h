#pragma once

#include <map>

#include "formats/document.h"
#include "formats/json/media.h"
#include "formats/json/textures.h"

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

  // Of one of the scene's names or a stock one, or of JSON, as --material takes them.
  uint32_t index_of_flag(const std::string& text, const ReadContext& context);

  // A whole material, as for index_of, or else only some of the keys of one.
  MaterialChange read_change(const std::string& name, const Node& node);

 private:
  struct Named {
    Node node;
    std::optional<uint32_t> index;
  };

  uint32_t index_of(const Node& material, int depth);
  static Node stock_node(const std::string& name, const Node& mention);
  uint32_t index_of_named(const std::string& name, int depth);
  uint32_t add(const Node& node, int depth);

  std::vector<Material>& materials_;
  JsonMedia& media_;
  JsonTextures textures_;
  std::map<std::string, Named> named_;
};

}  // namespace raykiln
