// From a file and the command line's changes to a scene and its settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/document.h"

namespace raykiln {

struct LoadOptions {
  std::vector<std::string> assignments;  // --set
  std::vector<SettingFlag> flags;
  const FileFormat* format = nullptr;  // --format
  MessageSink warn = [](const std::string&) {};
  std::vector<std::string> definitions;  // -D
  bool makes_movie = false;              // which --fps is for, too
};

struct LoadedScene {
  Scene scene;
  Settings settings;
};

// The flags, --set and -D, for a reader. Throws a usage error for a --set or -D that the file's format does not take.
SceneChanges changes_for(const std::filesystem::path& file, const LoadOptions& options);

// The first frame of the Sequence, unprobed, with its camera and background in the scene.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace raykiln
