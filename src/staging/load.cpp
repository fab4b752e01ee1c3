#include "staging/load.h"

#include <nlohmann/json.hpp>

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/json/scene_writer.h"
#include "formats/options/values.h"
#include "staging/bare_file.h"
#include "staging/sequence.h"

namespace raykiln {
namespace {

std::string bare_file_text(const std::filesystem::path& path, const LoadOptions& options) {
  const Settings flagged = settings_from(options.flags);
  FileLibrary files({options.warn, flagged.asset_root});
  nlohmann::ordered_json scene = bare_file_scene(path, options.format, flagged, files);
  if (!flagged.asset_root.empty())
    scene["render"]["asset_root"] = std::filesystem::absolute(flagged.asset_root).string();
  return scene.dump(2) + "\n";
}

}  // namespace

SceneChanges changes_for(const std::filesystem::path& file, const LoadOptions& options) {
  const FileFormat& format = format_of(file, options.format);
  for (const std::string& definition : options.definitions) {
    if (definition.starts_with('=') || definition.find('=') == std::string::npos)
      throw usage_error("-D: \"", definition, "\" is not NAME=VALUE");
    if (format.name != "mitsuba")
      throw usage_error(file.string(), ": -D is only for Mitsuba scenes; a JSON scene's values are changed with --set");
  }
  if (!options.assignments.empty() && format.read_scene != nullptr && format.name != "json")
    throw usage_error(file.string(), ": --set is for JSON scenes; \"raykiln init\" prints one that renders the same");
  return {options.assignments, options.flags, options.definitions};
}

std::string scene_text(const std::filesystem::path& path, const LoadOptions& options) {
  const std::filesystem::path first = files_named(path)[0];
  const FileFormat& format = format_of(first, options.format);
  const SceneChanges changes = changes_for(first, options);
  if (format.name == "json") return read_input(first, file_limits::scene_bytes);
  try {
    if (format.read_scene == nullptr) return bare_file_text(path, options);
    return json_scene_text(format.read_scene(first, changes, {options.warn, settings_from(options.flags).asset_root}));
  } catch (const nlohmann::json::type_error&) {
    throw input_error(path.string(), ": a path is not valid UTF-8; rename the file");
  } catch (const BadValue& fault) {
    throw input_error(path.string(), " cannot be written as a JSON scene: ", fault.what());
  }
}

LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
  Sequence sequence(path.string(), options);
  const Shot shot = sequence.load(sequence.frames()[0]);
  LoadedScene loaded{std::move(shot.world->scene), shot.settings};
  loaded.scene.cameras = {shot.view.camera};
  loaded.scene.background = *shot.view.background;
  loaded.settings.view = {};
  return loaded;
}

}  // namespace raykiln
