#include "staging/bare_file.h"

#include <nlohmann/json.hpp>

#include "staging/voxel_view.h"

namespace raykiln {

nlohmann::ordered_json bare_file_scene(const std::filesystem::path& name, const FileFormat* format,
                                       const Settings& flagged, FileLibrary& files) {
  using Json = nlohmann::ordered_json;
  const std::filesystem::path first = files_named(name)[0];
  const FileKind kind = kind_of(first, format);
  const bool voxelizes = kind == FileKind::mesh && flagged.voxelize > 0;
  const Scene particles{.up = UpAxis::z};
  const Scene& model = kind == FileKind::particles ? particles : files.model(name, format, flagged.sequence).frame(0);

  const char* up_name = flagged.view.up.value_or(model.up) == UpAxis::y ? "y" : "z";
  // The path is absolute, since nothing says where the scene will be saved.
  Json object{{"type", object_type_of(voxelizes ? FileKind::voxels : kind)},
              {"file", std::filesystem::absolute(name).string()},
              {"up", up_name}};
  if (voxelizes) object["voxelize"] = flagged.voxelize;
  if (format != nullptr && format != detect_format(first)) object["format"] = format->name;
  Json scene{{"version", 1},
             {"render", {{"tonemap", "neutral"}, {"up", up_name}}},
             {"background", kind == FileKind::particles ? "studio" : "auto"},
             {"objects", Json::array({object})}};
  if (kind == FileKind::voxels && model.cameras.empty() && flagged.view.up != UpAxis::y)
    if (const auto orbit = view_into_room(model.voxel_models[0])) scene["render"]["orbit"] = *orbit;
  if (is_pattern(name)) scene["render"]["frames"] = "all";
  return scene;
}

}  // namespace raykiln
