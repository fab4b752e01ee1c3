#include "formats/json/objects.h"

#include <map>

#include "formats/json/materials.h"

namespace raykiln {
namespace {

class ObjectReader {
 public:
  explicit ObjectReader(Scene& scene) : scene_(scene) {}

  void read_named_material(const std::string& name, const Node& node) {
    named_materials_[name] = add_material(node);
    scene_.materials.back().name = name;
  }

  void read_object(const Node& node) {
    const auto read = node.at("type").choice<void (ObjectReader::*)(const Node&)>(
        {{"sphere", &ObjectReader::read_sphere}, {"quad", &ObjectReader::read_quad}});
    (this->*read)(node);
  }

 private:
  uint32_t add_material(const Node& node) {
    scene_.materials.push_back(read_material(node));
    return uint32_t(scene_.materials.size() - 1);
  }

  uint32_t default_material() {
    if (!default_material_) {
      default_material_ = uint32_t(scene_.materials.size());
      scene_.materials.emplace_back();
    }
    return *default_material_;
  }

  uint32_t material_of(const Node& object) {
    const auto node = object.find("material");
    if (!node) return default_material();
    if (!node->is_string()) return add_material(*node);
    const std::string name = node->string();
    if (const auto found = named_materials_.find(name); found != named_materials_.end()) return found->second;
    std::vector<std::string_view> known;
    known.reserve(named_materials_.size());
    for (const auto& entry : named_materials_) known.push_back(entry.first);
    throw node->error(concat("unknown material \"", name, "\"; ", suggest(name, known)));
  }

  void read_sphere(const Node& node) {
    node.allow_keys({"type", "name", "center", "radius", "material"});
    scene_.spheres.push_back({node.at("center").vector(), node.at("radius").number(positive), material_of(node)});
  }

  void read_quad(const Node& node) {
    node.allow_keys({"type", "name", "corner", "edge_u", "edge_v", "material"});
    scene_.quads.push_back(
        {node.at("corner").vector(), node.at("edge_u").vector(), node.at("edge_v").vector(), material_of(node)});
  }

  Scene& scene_;
  std::map<std::string, uint32_t> named_materials_;
  std::optional<uint32_t> default_material_;
};

}  // namespace

void read_objects(const Node& root, Scene& scene) {
  ObjectReader reader(scene);
  if (const auto materials = root.find("materials"))
    for (const auto& [name, node] : materials->entries()) reader.read_named_material(name, node);
  if (const auto objects = root.find("objects"))
    for (const Node& node : objects->items()) reader.read_object(node);
}

}  // namespace raykiln
