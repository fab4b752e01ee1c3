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
  std::string object_name;
};

// A mesh is shaded by its file's normals; by those or else by normals that are worked out; or by none.
enum class Shading { as_given, smooth, flat };

// What a scene changes of the meshes in a file, in this order. A mirroring transform keeps the front on the same side
// of the surface, as in pbrt. Mitsuba goes by the order of the corners in the world, which `reverses_corners` gives.
struct MeshChanges {
  Shading shading = Shading::as_given;
  bool reverses_corners = false;             // and leaves the file's normals as they are
  bool faces_follow_normals = false;         // the front of each triangle is where its vertex normals point
  bool flips_faces = false;                  // front and back change places
  bool flips_v = false;                      // textures lie upside down
  bool linear_colors = false;                // a PLY file's vertex colours are not sRGB, as its reader takes them to be
  Visibility visibility = Visibility::seen;  // unless seen, replaces that of each material
  std::optional<uint32_t> part;              // only this one of the file's meshes, as of Mitsuba's .serialized

  auto operator<=>(const MeshChanges&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

struct PlacedModel {
  PlacedFile file;
  std::optional<uint32_t> material;  // in place of the model's own
  int32_t voxelize = 0;              // along its longest side; meshes stay meshes when 0
  MeshChanges changes;
  bool shows_wires = false;  // its points and lines, which other renderers leave out
};

// Applies to the models' materials of this name: `replacement` takes their place, or else `keys` are set from `values`.
struct MaterialChange {
  std::string name;
  std::optional<uint32_t> replacement;
  std::vector<std::string_view> keys;
  Material values;
};

struct PlacedParticles {
  PlacedFile file;
  ParticleSettings style;
  uint32_t material = 0;
  bool has_own_material = false;             // otherwise its colour is left to the style
  std::optional<uint32_t> outline_material;  // where the cell is drawn
  Visibility visibility = Visibility::seen;
};

struct PlacedVolume {
  PlacedFile file;
  VolumeSettings settings;
  ParticleSettings style;            // its colours and cut-aways, and its atoms
  std::optional<uint32_t> material;  // of its isosurfaces
  std::optional<Medium> medium;      // of its cloud, where the grid is 1
  bool shows_atoms = true;
};

// Where the background comes from, unless the settings replace it.
enum class Lighting { as_given, studio, automatic };

// docs/reference/scene-format.md gives each texel's direction. Mitsuba's maps are pole_to_pole, and pbrt-v4's
// equal_area.
enum class MapLayout { lat_long, equal_area, pole_to_pole };

struct MapFile {
  std::filesystem::path name;
  MapLayout layout = MapLayout::lat_long;
  bool is_srgb = true;  // if its texels are whole numbers
};

// A clear sky with Y up, before the background's orientation.
struct Sky {
  Vec3 to_sun{0, 1, 0};
  double turbidity = 3;
  Color albedo = Color::all(0.3);       // of the ground
  double sky_scale = 1, sun_scale = 1;  // of the radiance that Mitsuba's sunsky has
  double sun_diameter = 0.5358;
};

struct Document {
  // Its background has no map yet: staging makes that of `map` or `sky`. Their directions are taken into the world by
  // the background's orientation alone, whichever axis is up, and its colour multiplies them.
  Scene scene;
  std::optional<MapFile> map;
  std::optional<Sky> sky;
  Settings settings;
  Lighting lighting = Lighting::as_given;
  std::vector<PlacedModel> models;
  std::vector<PlacedParticles> particles;
  std::vector<PlacedVolume> volumes;
  std::vector<MaterialChange> material_changes;
};

// What the user changes of a scene file.
struct SceneChanges {
  std::vector<std::string> assignments;  // KEY=VALUE, for the file's own values
  std::vector<SettingFlag> flags;        // which override its settings
  std::vector<std::string> definitions;  // NAME=VALUE, for the $NAME of a Mitsuba scene
};

}  // namespace raykiln
