#include "staging/load.h"

#include "staging/open_scene.h"
#include "staging/sequence.h"

namespace raykiln {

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
  FileLibrary files(options.warn);
  return scene_text(path, options, files);
}

LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
  Sequence sequence(path.string(), options);
  return sequence.load(sequence.frames()[0]);
}

}  // namespace raykiln
