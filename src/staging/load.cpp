#include "staging/load.h"

#include "staging/sequence.h"

namespace raykiln {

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
