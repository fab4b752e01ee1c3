// From a file and the command line's changes to a scene and its settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/file_format.h"
#include "formats/options/setting_table.h"

namespace raykiln {

struct SettingFlag {
  const SettingDefinition* definition;
  std::string text;
};

// Throws a usage error that names the flag.
void apply_flags(const std::vector<SettingFlag>& flags, Settings& settings);

struct LoadOptions {
  std::vector<std::string> assignments;  // --set
  std::vector<SettingFlag> flags;
  const FileFormat* format = nullptr;  // --format
  MessageSink warn = [](const std::string&) {};
};

struct LoadedScene {
  Scene scene;
  Settings settings;
};

// The JSON text that the file is, or that it stands for.
std::string scene_text(const std::filesystem::path& path, const LoadOptions& options);

// The first frame of the Sequence. The scene has the background that the settings ask for.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace raykiln
