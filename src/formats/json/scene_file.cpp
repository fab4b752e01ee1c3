#include "formats/json/scene_file.h"

#include <nlohmann/json.hpp>

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/json/assignments.h"
#include "formats/json/lighting.h"
#include "formats/json/objects.h"
#include "formats/json/settings.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

constexpr int format_version = 1;

Camera read_camera(const Node& node, UpAxis up) {
  node.allow_keys({"name", "position", "look_at", "up", "fov", "aspect", "shift", "near", "aperture", "focus_distance",
                   "ortho_height", "mirrored", "panoramic"});
  const auto position = node.find("position"), look_at = node.find("look_at"), own_up = node.find("up");
  Camera camera{.position = position ? position->vector() : Vec3{},
                .look_at = look_at ? look_at->vector() : Vec3{},
                .up = own_up ? own_up->direction() : up_vector(up),
                .fov = node.number_or("fov", 40, field_of_view),
                .aspect = node.number_or("aspect", 0, positive),
                .near = node.number_or("near", 0, non_negative),
                .aperture = node.number_or("aperture", 0, non_negative),
                .focus_distance = node.number_or("focus_distance", 0, positive),
                .ortho_height = node.number_or("ortho_height", 0, positive),
                .has_position = position.has_value(),
                .has_look_at = look_at.has_value()};
  if (const auto name = node.find("name")) camera.name = name->string();
  if (const auto mirrored = node.find("mirrored")) camera.mirrored = mirrored->boolean();
  if (const auto panoramic = node.find("panoramic")) camera.is_panoramic = panoramic->boolean();
  if (const auto shift = node.find("shift")) std::copy_n(shift->numbers(2).begin(), 2, camera.shift.begin());
  if (position && look_at) {
    if (camera.position == camera.look_at) throw look_at->error("is the same point as camera.position; move one");
    if (!spans_a_view(camera.look_at - camera.position, camera.up))
      throw own_up.value_or(node).error("the camera looks along its up vector; give camera.up another direction");
  }
  return camera;
}

void read_cameras(const Node& node, Scene& scene) {
  for (const Node& camera : node.is_array() ? node.items() : std::vector{node})
    scene.cameras.push_back(read_camera(camera, scene.up));
}

void check_outline(const Node& root) {
  // The version comes first, since a newer file may well have keys that are unknown here.
  if (const auto version = root.find("version"); version && version->number() != format_version)
    throw version->error(
        concat("this raykiln reads version ", format_version, " only; a newer one may read this file"));
  root.allow_keys({"$schema", "version", "up", "camera", "render", "background", "materials", "objects", "lights",
                   "media", "fog", "camera_medium", "model_materials"});
}

}  // namespace

Document read_json_scene(const std::filesystem::path& path, const SceneChanges& changes, const ReadContext& context) {
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) check_scene_bytes(size, path.string());
  return read_json_tree(parse_json(read_input(path, file_limits::scene_bytes), path.string()), path, changes, context);
}

Document read_json_tree(nlohmann::json tree, const std::filesystem::path& path, const SceneChanges& changes,
                        ReadContext context) {
  for (const std::string& assignment : changes.assignments) apply_assignment(tree, assignment, path.string());
  const Node root(tree, path, context);
  check_outline(root);

  const auto block = root.find("render");
  Settings defaults = block ? read_options(*block, setting_definitions()) : Settings{};
  const Settings overrides = settings_from(changes.flags);
  if (!defaults.asset_root.empty()) defaults.asset_root = path.parent_path() / defaults.asset_root;
  context.asset_root = overrides.asset_root.empty() ? defaults.asset_root : overrides.asset_root;
  if (!defaults.environment.file.empty()) defaults.environment.file = block->at("env").path();
  // Again, now that the root is known.
  if (!defaults.particles.naming.topology.empty()) defaults.particles.naming.topology = block->at("topology").path();
  if (!defaults.sequence.views_file.empty()) defaults.sequence.views_file = block->at("views").path();

  Document document{.settings = defaults};
  apply_flags(changes.flags, document.settings);
  Scene& scene = document.scene;
  if (const auto up = root.find("up")) scene.up = up->checked([&] { return up_axis_from(up->string()); });
  scene.up = document.settings.view.up.value_or(scene.up);
  if (const auto camera = root.find("camera")) read_cameras(*camera, scene);
  if (const auto background = root.find("background")) read_background(*background, document);
  if (const auto lights = root.find("lights")) read_lights(*lights, scene);
  read_objects(root, defaults, overrides, document);
  return document;
}

}  // namespace raykiln
