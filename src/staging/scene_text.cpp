#include "staging/scene_text.h"

#include <nlohmann/json.hpp>

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/json/assignments.h"
#include "formats/json/layout.h"
#include "formats/json/scene_writer.h"
#include "formats/options/values.h"
#include "staging/bare_file.h"
#include "staging/sequence.h"

namespace raykiln {
namespace {

using Tree = nlohmann::ordered_json;

// Each flag becomes a key of the render block. Files are named absolutely, since nothing says where the scene will be
// saved.
void add_flags(Tree& scene, const std::vector<SettingFlag>& flags) {
  for (const SettingFlag& flag : flags) {
    const Settings alone = settings_from({flag});
    const bool names_file = !alone.environment.file.empty() || !alone.asset_root.empty() ||
                            !alone.sequence.views_file.empty() || !alone.particles.naming.topology.empty();
    const Tree number = Tree::parse(flag.text, nullptr, false),
               numbers = Tree::parse("[" + flag.text + "]", nullptr, false);
    const bool is_list = numbers.is_array() && numbers.size() > 1 && std::ranges::all_of(numbers, &Tree::is_number);
    Tree& value = scene["render"][replace_all(std::string(flag.definition->name), "-", "_")];
    if (flag.definition->repeatable)
      value.push_back(flag.text);
    else if (flag.definition->value_form.empty())
      value = flag.text == "on";
    else
      value = names_file           ? Tree(std::filesystem::absolute(flag.text).string())
              : number.is_number() ? number
              : is_list            ? numbers
                                   : Tree(flag.text);
    if (alone.view.orbit || alone.view.look_from) scene["render"].erase("view_along");
    if (alone.view.look_from) scene["render"].erase("orbit");
    if (alone.output.transparent) scene["render"].erase("backdrop");
  }
}

void apply_assignments(Tree& scene, const LoadOptions& options, const std::filesystem::path& path) {
  if (options.assignments.empty()) return;
  nlohmann::json changed = scene;
  for (const std::string& assignment : options.assignments) apply_assignment(changed, assignment, path.string());
  scene = changed;
}

// Flags of the view are turned into a camera. Without any, the camera that is printed is only there to be edited.
void add_camera(Tree& scene, const std::filesystem::path& path, LoadOptions options) {
  const auto moves_camera = [](const SettingFlag& flag) {
    return flag.definition->group == "View" && flag.definition->name != "up";
  };
  const bool is_chosen = std::ranges::any_of(options.flags, moves_camera);
  options.warn = [](const std::string&) {};
  Sequence sequence(path.string(), options);
  if (sequence.is_sequence() || (!is_chosen && sequence.has_cameras())) return;
  Camera camera = sequence.camera(0);
  if (camera.aperture == 0) camera.focus_distance = 0;
  scene["camera"] = camera_json(camera);
  for (const char* key :
       {"camera", "look_from", "look_at", "orbit", "fov", "ortho", "zoom", "panorama", "aperture", "focus_distance"})
    if (is_chosen) scene["render"].erase(key);
  if (camera.is_panoramic || (is_chosen && sequence.settings().has_size))
    scene["render"]["size"] = {sequence.settings().width, sequence.settings().height};
  if (is_chosen && scene["render"].contains("view_along") && camera.ortho_height == 0)
    scene["render"]["fov"] = camera.fov;
  if (!is_chosen) scene["render"]["camera"] = "auto";
}

std::string bare_file_text(const std::filesystem::path& path, const LoadOptions& options) {
  const Settings flagged = settings_from(options.flags);
  FileLibrary files({options.warn, flagged.asset_root});
  Tree scene = bare_file_scene(path, options.format, flagged, files);
  apply_assignments(scene, options, path);
  add_flags(scene, options.flags);
  // Its object has this already.
  scene["render"].erase("voxelize");
  add_camera(scene, path, options);
  return laid_out(scene);
}

}  // namespace

std::string scene_text(const std::filesystem::path& path, const LoadOptions& options) {
  const std::filesystem::path first = files_named(path)[0];
  const FileFormat& format = format_of(first, options.format);
  const SceneChanges changes = changes_for(first, options);
  try {
    if (format.read_scene == nullptr) return bare_file_text(path, options);
    std::string text = format.name == "json"
                           ? read_input(first, file_limits::scene_bytes)
                           : json_scene_text(format.read_scene(
                                 first, changes, {options.warn, settings_from(options.flags).asset_root}));
    if (options.flags.empty() && options.assignments.empty()) return text;
    Tree scene = parse_json(text, first.string());
    apply_assignments(scene, options, first);
    add_flags(scene, options.flags);
    return laid_out(scene);
  } catch (const nlohmann::json::type_error&) {
    throw input_error(path.string(), ": a path is not valid UTF-8; rename the file");
  } catch (const BadValue& fault) {
    throw input_error(path.string(), " cannot be written as a JSON scene: ", fault.what());
  }
}

}  // namespace raykiln
