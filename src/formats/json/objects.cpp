#include "formats/json/objects.h"

#include "formats/file_pattern.h"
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

PlacedFile read_placement(const Node& object, const ObjectFile& file) {
  PlacedFile placed{file.name, file.format};
  if (const auto up = object.find("up")) placed.up = up->checked([&] { return up_axis_from(up->string()); });
  placed.transform = read_transform(object);
  return placed;
}

MeshChanges read_mesh_changes(const Node& object) {
  MeshChanges changes{.shading = word_or(object, "shading", Shading::as_given)};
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
  }

  void read_object(const Node& node) {
    const std::string type = node.at("type").string();
    std::vector<std::string_view> known;
    for (const ShapeReader& shape : shape_readers()) {
      if (shape.type == type)
        return shape.add(
            node, [this](const Node& object) { return material_of(object); }, scene_);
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

  uint32_t material_of(const Node& object) {
    const auto node = object.find("material");
    return node ? materials_.index_of(*node) : default_material();
  }

  void read_mesh(const Node& node) {
    std::vector<std::string_view> keys{"type", "name",      "file",    "format", "material",
                                       "up",   "transform", "shading", "part"};
    for (const auto& entry : mesh_switches) keys.push_back(entry.first);
    node.allow_keys(keys);
    add_model(node, read_file_keys(node, FileKind::mesh), resolution_of(node));
    document_.models.back().changes = read_mesh_changes(node);
  }

  void read_voxels(const Node& node) {
    node.allow_keys({"type", "name", "file", "format", "material", "up", "transform", "voxelize"});
    const ObjectFile file = read_file_keys(node, FileKind::voxels);
    const int32_t resolution = file.kind == FileKind::mesh ? resolution_of(node) : 0;
    if (file.kind == FileKind::mesh && resolution == 0)
      throw node.error("its file is a mesh, so it needs \"voxelize\": the number of voxels along the longest side");
    if (file.kind == FileKind::voxels && node.find("voxelize"))
      throw node.at("voxelize").error("is only for meshes, and this file holds voxels already");
    add_model(node, file, resolution);
  }

  int32_t resolution_of(const Node& object) const {
    const auto key = object.find("voxelize");
    const int32_t own = key ? key->checked([&] { return resolution_from(key->flag_text()); }) : defaults_.voxelize;
    return overrides_.voxelize > 0 ? overrides_.voxelize : own;
  }

  void add_model(const Node& node, const ObjectFile& file, int32_t resolution) {
    document_.models.push_back({read_placement(node, file),
                                node.find("material") ? std::optional(material_of(node)) : std::nullopt, resolution});
  }

  void read_particles(const Node& node) {
    const Settings keys =
        read_options(node, particle_definitions(), {"type", "name", "file", "format", "material", "up", "transform"});
    PlacedParticles placed{.file = read_placement(node, read_file_keys(node, FileKind::particles)),
                           .style = overridden(overridden(defaults_.particles, keys.particles), overrides_.particles),
                           .has_own_material = node.find("material").has_value()};
    placed.material = placed.has_own_material ? material_of(node) : add_material({.name = "particles"});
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
    if (node.find("material")) placed.material = material_of(node);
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
