#include "formats/gltf/variants.h"

#include "formats/gltf/extensions.h"
#include "formats/text/text_encoding.h"

namespace raykiln::gltf {

std::vector<std::string> variant_names(const Document& document) {
  std::vector<std::string> names;
  for (const Properties& variant : extension(document.model, "KHR_materials_variants").objects("variants"))
    names.push_back(variant.text("name"));
  return names;
}

void choose_variant(const std::string& name, Document& document) {
  const std::vector<std::string> names = variant_names(document);
  if (names.empty()) return;
  const auto index = size_t(std::ranges::find(names, name) - names.begin());
  if (index == names.size())
    throw document.error("it has no variant \"", name,
                         "\"; --variant takes one of: ", printable_utf8(join({names.begin(), names.end()}, ", ")));
  for (tinygltf::Mesh& mesh : document.model.meshes)
    for (tinygltf::Primitive& primitive : mesh.primitives)
      for (const Properties& mapping : extension(primitive, "KHR_materials_variants").objects("mappings"))
        if (mapping.lists("variants", double(index)))
          primitive.material = mapping.index("material", primitive.material);
}

}  // namespace raykiln::gltf
