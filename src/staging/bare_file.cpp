#include "staging/bare_file.h"

#include <nlohmann/json.hpp>

#include "formats/options/grid_choice.h"
#include "scene/up_axis.h"
#include "staging/background/background.h"
#include "staging/figure/layers.h"
#include "staging/viewpoints.h"
#include "staging/volumes/lobe_view.h"
#include "staging/volumes/volume_style.h"
#include "staging/voxel_view.h"

namespace raykiln {
namespace {

using SceneJson = nlohmann::ordered_json;

// A cloud is seen from below against the sky, with the sun to one side. Fire shows best in dim light.
void set_out_cloud(const VolumeFrame& frame, const Settings& flagged, SceneJson& render) {
  if (!fire_grid_name(frame).empty()) {
    if (!is_asked_for(flagged.environment)) render["env_intensity"] = 0.25;
    return;
  }
  render["sun"] = {-35, 42};
  if (!flagged.ground) render["orbit"] = {30, -18};
}

// The orbit that faces a grid which is one sample thick.
std::optional<std::array<double, 2>> view_of_slice(const VolumeGrid& grid, UpAxis up) {
  if (min_component(grid.size) > 1) return std::nullopt;
  const Transform cells = inverse(from_y_up(up)) * grid.from_cells;
  Vec3 normal =
      normalize(grid.size.z == 1 ? cross(cells.x, cells.y) : cross(grid.size.y == 1 ? cells.x : cells.y, cells.z));
  if (dot(normal, Vec3::all(1)) < 0) normal = -normal;
  const double level = std::hypot(normal.x, normal.z);
  return std::array{level > 1e-6 ? std::atan2(normal.x, normal.z) / radians(1) : 0,
                    std::atan2(normal.y, level) / radians(1)};
}

// Scientific grids are figures on white paper.
void set_out_figure(const VolumeFrame& frame, const Settings& flagged, SceneJson& render) {
  if (!is_asked_for(flagged.environment) && !flagged.ground) render["backdrop"] = 1;
  if (frame.is_periodic) render["box"] = true;
  // A wrong name is reported once the object is placed.
  const SharedGrid* grid = find_grid(frame, flagged.volume.grid);
  if (grid == nullptr) return;
  const UpAxis up = flagged.view.up.value_or(frame.up);
  if (const auto orbit = view_of_slice(**grid, up)) {
    render["orbit"] = *orbit;
  } else if (frame.subject == GridSubject::electrons && !frame.is_periodic && (*grid)->low < 0) {
    if (const Field field(*grid, frame); field.is_signed) render["orbit"] = view_between_lobes(field, up);
  }
}

void set_out_grid(const VolumeFrame& frame, const Settings& flagged, SceneJson& render) {
  const PlacedVolume placed{.settings = flagged.volume, .style = flagged.particles};
  if (frame.subject != GridSubject::cloud && frame.subject != GridSubject::level_set)
    set_out_figure(frame, flagged, render);
  else if (is_shown_as_cloud(placed, frame.subject) && !is_colored_by_value(placed, frame.subject))
    set_out_cloud(frame, flagged, render);
}

// Molecules and crystals are figures too. Other particles stay in the studio.
void set_out_particles(const ParticleFrame& frame, const Settings& flagged, SceneJson& render) {
  const ParticleSettings& asked = flagged.particles;
  const bool is_crystal = frame.is_crystal && asked.fill_cell.value_or(true);
  if (!is_crystal && asked.styles.empty() && !is_figure(asked, frame)) return;
  if (!is_asked_for(flagged.environment) && !flagged.ground && !flagged.output.transparent) render["backdrop"] = 1;
  if (is_crystal) render["fill_cell"] = render["box"] = true;
  const ViewSettings& view = flagged.view;
  // From the usual side, two axes of a hexagonal cell would line up.
  if (is_crystal && !view.along && !view.look_from) render["orbit"] = {18, 18};
  if (!is_crystal && !flagged.ground && !view.look_from && !view.up && !has_many_views(flagged))
    render["view_along"] = "auto";
}

// The records of a library of molecules or crystals have nothing to do with each other.
void fit_library(std::string_view format, const ParticleFrame& frame, FrameRange frames, SceneJson& render) {
  const bool has_molecules = format == "sdf" || format == "mol2";
  if (!has_molecules && !(format == "mmcif" && frame.is_crystal)) return;
  render["fit_frame"] = frames.is_one_frame && frames.first ? SceneJson(*frames.first) : SceneJson("all");
  if (has_molecules && !frames.is_one_frame) render["center"] = "all";
}

}  // namespace

nlohmann::ordered_json bare_file_scene(const std::filesystem::path& name, const FileFormat* format,
                                       const Settings& flagged, FileLibrary& files) {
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
  SceneJson object{{"type", object_type_of(voxelizes ? FileKind::voxels : kind)},
                   {"file", std::filesystem::absolute(name).string()},
                   {"up", up_name}};
  if (voxelizes) object["voxelize"] = flagged.voxelize;
  if (format != nullptr && format != detect_format(first)) object["format"] = format->name;
  SceneJson scene{{"version", 1},
                  {"render", {{"tonemap", "neutral"}, {"up", up_name}}},
                  {"background", is_model ? "auto" : "studio"},
                  {"objects", SceneJson::array({object})}};
  if (kind == FileKind::voxels && model.cameras.empty() && flagged.view.up != UpAxis::y)
    if (const auto orbit = view_into_room(model.voxel_models[0])) scene["render"]["orbit"] = *orbit;
  // The curve would turn the white of a baked texture grey.
  const auto is_unlit = [](const Material& material) { return material.type == MaterialType::unlit; };
  if (is_model && flagged.material.empty() && !model.materials.empty() &&
      std::ranges::all_of(model.materials, is_unlit))
    scene["render"]["tonemap"] = "none";
  if (grids != nullptr) set_out_grid(*grids, flagged, scene["render"]);
  if (kind == FileKind::particles) {
    const ParticleNaming& naming = flagged.particles.naming;
    if (!naming.topology.empty()) scene["objects"][0]["topology"] = std::filesystem::absolute(naming.topology).string();
    if (!naming.elements.empty()) scene["objects"][0]["element"] = naming.elements;
    const ParticleFrame& frame = files.particles(name, format, naming).frame(flagged.sequence.fit_frame);
    set_out_particles(frame, flagged, scene["render"]);
    if (flagged.sequence.frames)
      fit_library(format_of(first, format).name, frame, *flagged.sequence.frames, scene["render"]);
  }
  if (is_pattern(name)) scene["render"]["frames"] = "all";
  return scene;
}

}  // namespace raykiln
