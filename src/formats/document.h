// What a scene file says: its own contents and settings, and the other files that it places. Those are not yet opened.
#pragma once

#include "formats/file_format.h"
#include "formats/options/setting_table.h"

namespace raykiln {

struct PlacedFile {
  std::filesystem::path name;          // a file, or a pattern
  const FileFormat* format = nullptr;  // detected when null
  std::optional<UpAxis> up;            // the format's own when not given
  Transform transform;                 // applied once the file stands upright
};

struct PlacedModel {
  PlacedFile file;
  std::optional<uint32_t> material;  // in place of the model's own
  int32_t voxelize = 0;              // along its longest side; meshes stay meshes when 0
};

struct PlacedParticles {
  PlacedFile file;
  ParticleSettings style;
  uint32_t material = 0;
  bool has_own_material = false;             // otherwise its colour is left to the style
  std::optional<uint32_t> outline_material;  // where the cell is drawn
};

// Where the background comes from, unless the settings replace it.
enum class Lighting { as_given, studio, automatic };

struct Document {
  Scene scene;
  Settings settings;
  Lighting lighting = Lighting::as_given;
  std::vector<PlacedModel> models;
  std::vector<PlacedParticles> particles;
};

// What the user changes of a scene file.
struct SceneChanges {
  std::vector<std::string> assignments;  // KEY=VALUE, for the file's own values
  std::vector<SettingFlag> flags;        // which override its settings
};

}  // namespace raykiln
