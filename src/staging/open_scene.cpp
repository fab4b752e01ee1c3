#include "staging/open_scene.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/json/scene_file.h"
#include "staging/background/background.h"
#include "staging/bare_file.h"
#include "staging/placing.h"
#include "staging/view_direction.h"

namespace raykiln {
namespace {

Document read_document(const std::filesystem::path& name, const LoadOptions& options, FileLibrary& files) {
  const Settings flagged = settings_from(options.flags);
  files.context().asset_root = flagged.asset_root;
  const std::filesystem::path first = files_named(name)[0];
  const SceneChanges changes = changes_for(first, options);
  if (const auto read_scene = format_of(first, options.format).read_scene)
    return read_scene(first, changes, files.context());
  return read_json_tree(bare_file_scene(name, options.format, flagged, files), name, changes, files.context());
}

}  // namespace

OpenScene::OpenScene(const std::filesystem::path& name, const LoadOptions& options, const ReadContext& context)
    : recipe(context) {
  Document document = read_document(name, options, recipe.files);
  settings = document.settings;
  is_bare_model = !is_pattern(name) && kind_of(name, options.format) == FileKind::mesh;
  const std::filesystem::path first_file = files_named(name)[0];
  const FileFormat& format = format_of(first_file, options.format);
  takes_material = (format.read_scene == nullptr || format.name == "json") &&
                   document.models.size() + document.particles.size() + document.volumes.size() > 0;
  if (!settings.material.empty() && !document.material_changes.empty())
    options.warn(name.string() + ": changes to the model's materials do nothing, since --material replaces them all");
  const bool is_panorama =
      settings.view.panorama || (!document.scene.cameras.empty() && document.scene.cameras[0].is_panoramic);
  if (is_panorama && !settings.has_size) settings.width = 2048, settings.height = 1024;
  if (!settings.sequence.views_file.empty()) context.note_input(settings.sequence.views_file);
  // With a time limit or a noise level, only a flag caps the samples.
  const auto is_spp = [](const SettingFlag& flag) { return flag.definition->name == "spp"; };
  if ((settings.time_limit || settings.noise) && std::ranges::none_of(options.flags, is_spp))
    settings.spp = most_samples;
  if (std::error_code absent;
      !settings.asset_root.empty() && !std::filesystem::is_directory(settings.asset_root, absent))
    throw input_error("--asset-root: ", settings.asset_root.string(), " is not a folder");
  recipe.files.context().asset_root = settings.asset_root;
  if (!settings.environment.file.empty()) context.note_input(settings.environment.file);
  Background surround = take_background(document);
  has_automatic_lighting = document.lighting == Lighting::automatic || settings.environment.automatic;
  background_may_go = has_automatic_lighting && !is_asked_for(settings.environment);
  place_files(document, recipe);
  choose_stance(recipe, settings);
  const bool is_in_studio =
      settings.environment.studio || (document.lighting == Lighting::studio && !is_asked_for(settings.environment));
  if (settings.view.stance && is_in_studio && !settings.ground)
    turn_studio(surround, *settings.view.stance, recipe.fixed.up);
  background = std::make_shared<Background>(std::move(surround));
}

}  // namespace raykiln
