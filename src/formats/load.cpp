#include "formats/load.h"

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "formats/bare_model.h"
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

std::string scene_text(const std::filesystem::path& path, const LoadOptions& options, ModelLibrary& models) {
  const FileFormat& format = format_of(path, options.format);
  if (format.read_model == nullptr) return read_file(path);
  Settings flagged;
  apply_flags(options.flags, flagged);
  return bare_model_scene(path, format, models.model(path, format), flagged.view.up);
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

std::string scene_text(const std::filesystem::path& path, const LoadOptions& options) {
  ModelLibrary models(options.warn);
  return scene_text(path, options, models);
}

LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
  ModelLibrary models(options.warn);
  nlohmann::json document = parse_json(scene_text(path, options, models), path.string());
  for (const std::string& assignment : options.assignments) apply_assignment(document, assignment, path.string());

  const Node root(document, path);
  Settings settings = read_settings(root);
  apply_flags(options.flags, settings);
  Scene scene = read_scene(root, settings, models);
  change_background(settings.environment, scene.background);
  return {std::move(scene), std::move(settings)};
}

}  // namespace raykiln
