#include "formats/load.h"

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "formats/environment_map.h"
#include "formats/json/document.h"
#include "formats/json/scene_file.h"
#include "scene/studio.h"

namespace raykiln {
namespace {

void change_background(const EnvironmentSettings& change, Background& background) {
  if (change.studio) background = studio_background();
  if (change.color) background = {.color = *change.color};
  if (!change.file.empty()) background = {.color = Color::all(1), .map = read_environment_map(change.file)};
  background.color = background.color * change.intensity;
  background.rotation = change.rotation.value_or(background.rotation);
}

}  // namespace

void apply_flags(const std::vector<SettingFlag>& flags, Settings& settings) {
  for (const SettingFlag& flag : flags) {
    try {
      flag.definition->apply(settings, flag.text);
    } catch (const BadValue& fault) {
      throw usage_error("--", flag.definition->name, ": ", fault.what());
    }
  }
}

LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
  nlohmann::json document = parse_json(read_file(path), path.string());
  for (const std::string& assignment : options.assignments) apply_assignment(document, assignment, path.string());

  const Node root(document, path);
  Settings settings = read_settings(root);
  apply_flags(options.flags, settings);
  Scene scene = read_scene(root, settings);
  change_background(settings.environment, scene.background);
  return {std::move(scene), std::move(settings)};
}

}  // namespace raykiln
