#include "staging/bare_file.h"

#include <nlohmann/json.hpp>

#include "staging/volumes/volume_style.h"
#include "staging/voxel_view.h"

namespace raykiln {
namespace {

// Clouds are seen from below against the sky, with the sun to one side. Fire shows best at dusk.
void set_out_grid(const VolumeFrame& frame, const Settings& flagged, nlohmann::ordered_json& render) {
  const PlacedVolume placed{.settings = flagged.volume, .style = flagged.particles};
  if (!is_shown_as_cloud(placed, frame.subject) || is_colored_by_value(placed, frame.subject) ||
      frame.subject != GridSubject::cloud)
    return;
  if (!fire_grid_name(frame).empty()) {
    render["env_intensity"] = 0.25;
    return;
  }
  render["sun"] = {-35, 35};
  if (!flagged.ground) render["orbit"] = {30, -18};
}

}  // namespace

nlohmann::ordered_json bare_file_scene(const std::filesystem::path& name, const FileFormat* format,
                                       const Settings& flagged, FileLibrary& files) {
  using Json = nlohmann::ordered_json;
  const std::filesystem::path first = files_named(name)[0];
  const FileKind kind = kind_of(first, format);
  const bool voxelizes = kind == FileKind::mesh && flagged.voxelize > 0;
  const VolumeFrame* grids =
      kind == FileKind::volume ? &files.volume(name, format).frame(flagged.sequence.fit_frame) : nullptr;
  const bool is_model = kind == FileKind::mesh || kind == FileKind::voxels;
  const Scene no_model{.up = grids != nullptr ? grids->up : UpAxis::z};
  const Scene& model = !is_model ? no_model : files.model(name, format, flagged.sequence).frame(0);

  const char* up_name = flagged.view.up.value_or(model.up) == UpAxis::y ? "y" : "z";
  // The path is absolute, since nothing says where the scene will be saved.
  Json object{{"type", object_type_of(voxelizes ? FileKind::voxels : kind)},
              {"file", std::filesystem::absolute(name).string()},
              {"up", up_name}};
  if (voxelizes) object["voxelize"] = flagged.voxelize;
  if (format != nullptr && format != detect_format(first)) object["format"] = format->name;
  Json scene{{"version", 1},
             {"render", {{"tonemap", "neutral"}, {"up", up_name}}},
             {"background", is_model ? "auto" : "studio"},
             {"objects", Json::array({object})}};
  if (kind == FileKind::voxels && model.cameras.empty() && flagged.view.up != UpAxis::y)
    if (const auto orbit = view_into_room(model.voxel_models[0])) scene["render"]["orbit"] = *orbit;
  if (grids != nullptr) set_out_grid(*grids, flagged, scene["render"]);
  if (is_pattern(name)) scene["render"]["frames"] = "all";
  return scene;
}

}  // namespace raykiln
