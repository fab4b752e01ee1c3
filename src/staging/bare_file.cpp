#include "staging/bare_file.h"

#include <nlohmann/json.hpp>

#include "staging/voxel_view.h"

namespace raykiln {
namespace {

double area_of(const Mesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 corner = mesh.positions[a].as<double>();
    area += length(cross(mesh.positions[b].as<double>() - corner, mesh.positions[c].as<double>() - corner)) / 2;
  }
  return area;
}

// Lamps are brighter than white, and together strong enough to show the rest. A screen or an indicator is neither.
bool is_lit_by_its_emitters(const Scene& model) {
  const auto is_lamp = [](const Material& material) {
    return max_component(material.emission) > 1 && material.texture(TextureSlot::emission).texture < 0;
  };
  if (std::none_of(model.materials.begin(), model.materials.end(), is_lamp)) return false;
  std::vector<double> areas(model.meshes.size());
  std::transform(model.meshes.begin(), model.meshes.end(), areas.begin(), area_of);
  double total_area = 0, power = 0;
  for (const Instance& instance : model.instances) {
    const double area = areas[instance.mesh] * square(std::cbrt(instance.transform.determinant()));
    const Material& material = model.materials[material_of(model, instance)];
    total_area += area;
    if (is_lamp(material)) power += area * mean(material.emission);
  }
  constexpr double dimmest_usable_radiance = 0.03;
  return power > dimmest_usable_radiance * total_area;
}

bool has_punctual_lights(const Scene& model) {
  return std::any_of(model.lights.begin(), model.lights.end(),
                     [](const Light& light) { return max_component(light.strength) > 0; });
}

}  // namespace

std::string bare_file_scene(const std::filesystem::path& name, const FileFormat* format, const Settings& flagged,
                            FileLibrary& files) {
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
  const bool lit_by_emitters = is_lit_by_its_emitters(model);
  Json scene{{"version", 1},
             {"render", {{"tonemap", "neutral"}, {"up", up_name}}},
             {"background", lit_by_emitters || has_punctual_lights(model) ? Json(0) : Json("studio")},
             {"objects", Json::array({object})}};
  // Such a model is mostly a stage, open at the front and dark from the side.
  if (lit_by_emitters && model.cameras.empty()) scene["render"]["orbit"] = {0, 0};
  if (kind == FileKind::voxels && model.cameras.empty() && flagged.view.up != UpAxis::y)
    if (const auto orbit = view_into_room(model.voxel_models[0])) scene["render"]["orbit"] = *orbit;
  if (is_pattern(name)) scene["render"]["frames"] = "all";
  try {
    return scene.dump(2) + "\n";
  } catch (const Json::type_error&) {
    throw input_error(name.string(), ": the path is not valid UTF-8; rename the file");
  }
}

}  // namespace raykiln
