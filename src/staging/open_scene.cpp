#include "staging/open_scene.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "formats/file_limits.h"
#include "formats/images/environment_map.h"
#include "formats/json/document.h"
#include "formats/json/scene_file.h"
#include "scene/studio.h"
#include "staging/bare_file.h"

namespace raykiln {
namespace {

void change_background(const EnvironmentSettings& change, Background& background) {
  if (change.studio) background = studio_background();
  if (change.color) background = {.color = *change.color};
  if (!change.file.empty()) background = {.color = Color::all(1), .map = read_environment_map(change.file)};
  background.color = background.color * change.intensity;
  background.rotation = change.rotation.value_or(background.rotation);
}

Settings flags_alone(const LoadOptions& options) {
  Settings settings;
  apply_flags(options.flags, settings);
  return settings;
}

}  // namespace

std::string scene_text(const std::filesystem::path& name, const LoadOptions& options, FileLibrary& files) {
  const std::filesystem::path first = files_named(name)[0];
  if (kind_of(first, options.format) != FileKind::scene)
    return bare_file_scene(name, options.format, flags_alone(options), files);
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(first, no_size); !no_size) check_scene_bytes(size, first.string());
  return read_file(first, file_limits::scene_bytes);
}

OpenScene::OpenScene(const std::filesystem::path& name, const LoadOptions& options) : recipe(options.warn) {
  nlohmann::json document = parse_json(scene_text(name, options, recipe.files), name.string());
  for (const std::string& assignment : options.assignments) apply_assignment(document, assignment, name.string());

  const Node root(document, name);
  settings = read_settings(root);
  const Settings defaults = settings;
  apply_flags(options.flags, settings);
  recipe.fixed.up = settings.view.up.value_or(UpAxis::y);
  read_scene(root, {settings.sequence, defaults, flags_alone(options)}, recipe);
  if (settings.voxelize > 0 && std::ranges::none_of(recipe.models, &ModelObject::is_voxelized))
    options.warn(name.string() + ": --voxelize does nothing, since there is no mesh");
  change_background(settings.environment, recipe.fixed.background);
}

}  // namespace raykiln
