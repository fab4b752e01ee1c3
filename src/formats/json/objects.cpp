#include "formats/json/objects.h"

#include <map>

#include "formats/json/materials.h"
#include "formats/setting_table.h"
#include "scene/subject.h"

namespace raykiln {
namespace {

Transform read_matrix(const Node& node) {
  const std::vector<double> m = node.numbers(16);
  if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)
    throw node.error("must be column-major and affine, so that its items 3, 7, 11 and 15 are 0, 0, 0 and 1");
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Transform read_transform(const Node& node) {
  node.allow_keys({"scale", "rotate", "translate", "matrix"});
  Transform transform;
  if (const auto scale = node.find("scale"))
    transform = scaling(scale->is_number() ? Vec3::all(scale->number()) : scale->vector());
  if (const auto rotate = node.find("rotate")) {
    const Vec3 angles = rotate->vector() * radians(1);
    transform =
        rotation({0, 0, 1}, angles.z) * rotation({0, 1, 0}, angles.y) * rotation({1, 0, 0}, angles.x) * transform;
  }
  if (const auto translate = node.find("translate")) transform.origin = translate->vector();
  if (const auto matrix = node.find("matrix")) {
    if (node.entries().size() > 1) throw matrix->error("give either a matrix, or scale, rotate and translate");
    transform = read_matrix(*matrix);
  }
  if (transform.determinant() == 0) throw node.error("flattens the object; no scale may be 0");
  return transform;
}

class ObjectReader {
 public:
  ObjectReader(ModelLibrary& models, Scene& scene) : models_(models), scene_(scene) {}

  void read_named_material(const std::string& name, const Node& node) {
    named_materials_[name] = add_material(node);
    scene_.materials.back().name = name;
  }

  void read_object(const Node& node) {
    const auto read =
        node.at("type").choice<void (ObjectReader::*)(const Node&)>({{"sphere", &ObjectReader::read_sphere},
                                                                     {"quad", &ObjectReader::read_quad},
                                                                     {"mesh", &ObjectReader::read_mesh}});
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

  void read_mesh(const Node& node) {
    node.allow_keys({"type", "name", "file", "format", "material", "up", "transform"});
    const std::filesystem::path path = node.at("file").path();
    const auto format_name = node.find("format"), up = node.find("up"), transform = node.find("transform");
    const FileFormat& format = format_of(
        path, format_name ? format_name->checked([&] { return &format_named(format_name->string()); }) : nullptr);
    if (format.read_model == nullptr) throw node.at("file").error(path.string() + " is not a model file that exists");

    const UpAxis model_up =
        up ? up->checked([&] { return up_axis_from(up->string()); }) : models_.model(path, format).up;
    const Transform upright = from_y_up(scene_.up) * inverse(from_y_up(model_up));
    const auto material = node.find("material") ? std::optional(material_of(node)) : std::nullopt;
    models_.place(path, format, transform ? read_transform(*transform) * upright : upright, material, scene_);
  }

  ModelLibrary& models_;
  Scene& scene_;
  std::map<std::string, uint32_t> named_materials_;
  std::optional<uint32_t> default_material_;
};

}  // namespace

void read_objects(const Node& root, ModelLibrary& models, Scene& scene) {
  ObjectReader reader(models, scene);
  if (const auto materials = root.find("materials"))
    for (const auto& [name, node] : materials->entries()) reader.read_named_material(name, node);
  if (const auto objects = root.find("objects"))
    for (const Node& node : objects->items()) reader.read_object(node);
}

}  // namespace raykiln
