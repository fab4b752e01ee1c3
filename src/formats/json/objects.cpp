#include "formats/json/objects.h"

#include "formats/file_pattern.h"
#include "formats/json/material_words.h"
#include "formats/json/materials.h"
#include "formats/json/settings.h"
#include "formats/json/shapes.h"
#include "formats/json/transform.h"
#include "formats/json/words.h"
#include "formats/options/particle_options.h"
#include "formats/options/volume_options.h"

namespace raykiln {
namespace {

struct ObjectFile {
  std::filesystem::path name;
  const FileFormat* format;  // null unless the object gives one
  FileKind kind = FileKind::scene;
};

ObjectFile read_file_keys(const Node& object, FileKind wanted) {
  const Node file = object.at("file");
  const auto format_name = object.find("format");
  ObjectFile result{file.path(),
                    format_name ? format_name->checked([&] { return &format_named(format_name->string()); }) : nullptr};
  const std::filesystem::path first = files_named(result.name)[0];
  const FileKind kind = result.kind = kind_of(first, result.format);
  if (kind == wanted || (wanted == FileKind::voxels && kind == FileKind::mesh)) return result;
  // The vertices of a PLY mesh may serve as particles.
  if (wanted == FileKind::particles && format_of(first, result.format).open_particles != nullptr) return result;
  if (kind == FileKind::scene)
    throw file.error(concat(first.string(), " is not a ",
                            wanted == FileKind::particles ? "particle"
                            : wanted == FileKind::volume  ? "grid"
                                                          : "model",
                            " file that exists"));
  throw file.error(concat(first.string(), " needs an object of the type \"", object_type_of(kind), "\""));
}

std::string name_of_object(const Node& object) {
  const auto name = object.find("name");
  return name && name->is_string() ? name->string() : "";
}

Visibility visibility_of(const Node& object) { return word_or(object, "visibility", Visibility::seen); }

PlacedFile read_placement(const Node& object, const ObjectFile& file) {
  PlacedFile placed{file.name, file.format};
  if (const auto up = object.find("up")) placed.up = up->checked([&] { return up_axis_from(up->string()); });
  placed.transform = read_transform(object);
  placed.object_name = name_of_object(object);
  return placed;
}

MeshChanges read_mesh_changes(const Node& object) {
  MeshChanges changes{.shading = word_or(object, "shading", Shading::as_given), .visibility = visibility_of(object)};
  for (const auto& [key, member] : mesh_switches)
    if (const auto node = object.find(key)) changes.*member = node->boolean();
  if (const auto part = object.find("part"))
    changes.part = part->checked([&] { return whole_number_from(part->flag_text(), 0, UINT32_MAX); });
  return changes;
}

class ObjectReader {
 public:
  ObjectReader(const Settings& defaults, const Settings& overrides, Document& document)
      : defaults_(defaults), overrides_(overrides), document_(document), scene_(document.scene) {}

  void read_media_and_materials(const Node& root) {
    if (const auto block = root.find("media")) media_.read_named(*block);
    if (const auto fog = root.find("fog")) media_.read_fog(*fog);
    if (const auto medium = root.find("camera_medium")) scene_.camera_medium = media_.index_of(*medium);
    if (const auto block = root.find("materials")) materials_.read_named(*block);
    if (const auto block = root.find("model_materials"))
      for (const auto& [name, node] : block->entries())
        document_.material_changes.push_back(materials_.read_change(name, node));
  }

  void read_object(const Node& node) {
    const std::string type = node.at("type").string();
    std::vector<std::string_view> known;
    for (const ShapeReader& shape : shape_readers()) {
      if (shape.type == type) return add_shape(shape, node);
      known.push_back(shape.type);
    }
    if (type == "mesh") return read_mesh(node);
    if (type == "particles") return read_particles(node);
    if (type == "voxels") return read_voxels(node);
    if (type == "volume") return read_volume_object(node);
    throw node.at("type").error(
        concat('"', type, "\" is not one of: ", join(known, ", "), ", mesh, particles, voxels, volume"));
  }

 private:
  uint32_t add_material(Material material) {
    scene_.materials.push_back(std::move(material));
    return uint32_t(scene_.materials.size() - 1);
  }

  uint32_t default_material() {
    if (!default_material_) default_material_ = add_material({});
    return *default_material_;
  }

  uint32_t with_visibility(uint32_t material, const Node& object) {
    if (!object.find("visibility")) return material;
    const uint32_t copy = add_material(scene_.materials[material]);
    scene_.materials[copy].visibility = visibility_of(object);
    return copy;
  }

  // `part` is the object itself, or one of its instances.
  uint32_t material_of(const Node& part, const Node& object) {
    const auto node = part.find("material");
    return with_visibility(node ? materials_.index_of(*node) : default_material(), object);
  }

  // In place of those that a file brings.
  std::optional<uint32_t> material_for_file(const Node& object) {
    if (overrides_.material.empty() && object.find("material")) return material_of(object, object);
    const std::string& text = overrides_.material.empty() ? defaults_.material : overrides_.material;
    if (text.empty()) return std::nullopt;
    return with_visibility(materials_.index_of_flag(text, object.context()), object);
  }

  void add_shape(const ShapeReader& shape, const Node& node) {
    std::vector<size_t> sizes;
    for_each_object_list(scene_, [&](const auto& list) { sizes.push_back(list.size()); });
    shape.add(
        node, [&](const Node& part) { return material_of(part, node); }, scene_);
    auto size = sizes.begin();
    for_each_object_list(scene_, [&](auto& list) {
      for (size_t i = *size++; i < list.size(); i++) list[i].name = add_name(scene_, name_of_object(node));
    });
  }

  void read_mesh(const Node& node) {
    std::vector<std::string_view> keys{"type", "name",      "file",    "format", "material",
                                       "up",   "transform", "shading", "part",   "visibility"};
    for (const auto& entry : mesh_switches) keys.push_back(entry.first);
    node.allow_keys(keys);
    add_model(node, read_file_keys(node, FileKind::mesh), resolution_of(node));
    document_.models.back().changes = read_mesh_changes(node);
  }

  void read_voxels(const Node& node) {
    node.allow_keys({"type", "name", "file", "format", "material", "up", "transform", "voxelize", "visibility"});
    const ObjectFile file = read_file_keys(node, FileKind::voxels);
    const int32_t resolution = file.kind == FileKind::mesh ? resolution_of(node) : 0;
    if (file.kind == FileKind::mesh && resolution == 0)
      throw node.error("its file is a mesh, so it needs \"voxelize\": the number of voxels along the longest side");
    if (file.kind == FileKind::voxels && node.find("voxelize"))
      throw node.at("voxelize").error("is only for meshes, and this file holds voxels already");
    add_model(node, file, resolution);
    document_.models.back().changes.visibility = visibility_of(node);
  }

  int32_t resolution_of(const Node& object) const {
    const auto key = object.find("voxelize");
    const int32_t own = key ? key->checked([&] { return resolution_from(key->flag_text()); }) : defaults_.voxelize;
    return overrides_.voxelize > 0 ? overrides_.voxelize : own;
  }

  void add_model(const Node& node, const ObjectFile& file, int32_t resolution) {
    document_.models.push_back({read_placement(node, file), material_for_file(node), resolution, {}, true});
  }

  void read_particles(const Node& node) {
    const Settings keys = read_options(node, particle_definitions(),
                                       {"type", "name", "file", "format", "material", "up", "transform", "visibility"});
    const std::optional<uint32_t> material = material_for_file(node);
    PlacedParticles placed{.file = read_placement(node, read_file_keys(node, FileKind::particles)),
                           .style = overridden(overridden(defaults_.particles, keys.particles), overrides_.particles),
                           .has_own_material = material.has_value(),
                           .visibility = visibility_of(node)};
    placed.material = material ? *material : add_material({.name = "particles"});
    if (placed.style.box.value_or(false))
      placed.outline_material = add_material({.name = "cell", .color = Color::all(0.02)});
    document_.particles.push_back(std::move(placed));
  }

  void read_volume_object(const Node& node) {
    std::vector<SettingDefinition> options(volume_definitions().begin(), volume_definitions().end());
    options.insert(options.end(), particle_definitions().begin(), particle_definitions().end());
    const Settings keys = read_options(
        node, options, {"type", "name", "file", "format", "material", "medium", "up", "transform", "atoms"});
    if (!node.find("file")) return read_free_medium(node);
    PlacedVolume placed{.file = read_placement(node, read_file_keys(node, FileKind::volume)),
                        .settings = overridden(overridden(defaults_.volume, keys.volume), overrides_.volume),
                        .style = overridden(overridden(defaults_.particles, keys.particles), overrides_.particles)};
    placed.material = material_for_file(node);
    if (const auto atoms = node.find("atoms")) placed.shows_atoms = atoms->boolean();
    if (const auto medium = node.find("medium")) {
      placed.medium = media_.medium_of(*medium);
      if (placed.medium->density)
        throw medium->error(R"(has a density, and so has the object's "file"; leave one out)");
    }
    document_.volumes.push_back(std::move(placed));
  }

  void read_free_medium(const Node& node) {
    const auto given = node.find("medium");
    const auto medium = given ? std::optional(media_.index_of(*given)) : std::nullopt;
    if (!medium || !scene_.media[*medium].density)
      throw node.error(R"(needs a "file", or a "medium" that has a "density")");
    for (const auto& [key, value] : node.entries())
      if (key != "type" && key != "name" && key != "medium")
        throw value.error(R"(is only for a volume with a "file"; this one is placed by the grids of its medium)");
    scene_.volumes.push_back(*medium);
  }

  const Settings &defaults_, &overrides_;
  Document& document_;
  Scene& scene_;
  JsonMedia media_{scene_};
  JsonMaterials materials_{scene_, media_};
  std::optional<uint32_t> default_material_;
};

}  // namespace

void read_objects(const Node& root, const Settings& defaults, const Settings& overrides, Document& document) {
  ObjectReader reader(defaults, overrides, document);
  reader.read_media_and_materials(root);
  if (const auto objects = root.find("objects"))
    for (const Node& node : objects->items()) reader.read_object(node);
}

}  // namespace raykiln
