#include "formats/json/camera_writer.h"

#include <nlohmann/json.hpp>

#include "formats/file_limits.h"
#include "formats/file_pattern.h"
#include "formats/input.h"
#include "formats/json/assignments.h"
#include "formats/json/camera_file.h"
#include "formats/json/node.h"
#include "formats/text/text_encoding.h"
#include "scene/camera_pose.h"

namespace raykiln {
namespace {

using nlohmann::json;

nlohmann::ordered_json lens_keys(const Camera& camera, uint32_t width, uint32_t height) {
  const CameraPose pose = pose_of(camera, width, height);
  nlohmann::ordered_json keys{{"camera_model", camera_models[size_t(pose.projection)]},
                              {"w", width},
                              {"h", height},
                              {"fl_x", pose.focal_length},
                              {"fl_y", pose.focal_length},
                              {"cx", pose.principal_point[0]},
                              {"cy", pose.principal_point[1]}};
  if (pose.projection == Projection::perspective)
    keys.update({{"camera_angle_x", 2 * std::atan(width / 2.0 / pose.focal_length)},
                 {"camera_angle_y", 2 * std::atan(height / 2.0 / pose.focal_length)}});
  if (camera.near > 0) keys["near_clip"] = camera.near;
  if (camera.aperture > 0)
    keys.update({{"aperture_radius", camera.aperture}, {"focus_distance", camera.focus_distance}});
  return keys;
}

// By their pictures, each with the file's keys that hold for it.
std::map<std::string, json> whole_views(const json& file) {
  json shared = file;
  shared.erase("frames");
  std::map<std::string, json> views;
  for (const json& frame : file["frames"]) (views[frame["file_path"]] = shared).update(frame);
  return views;
}

}  // namespace

std::string camera_file_text(const std::vector<SavedView>& views, uint32_t width, uint32_t height) {
  const nlohmann::ordered_json shared = lens_keys(views.at(0).camera, width, height);
  const bool is_one_lens = std::ranges::all_of(
      views, [&](const SavedView& view) { return lens_keys(view.camera, width, height) == shared; });
  nlohmann::ordered_json file{{"generator", "raykiln"}};
  file.update(is_one_lens ? shared : nlohmann::ordered_json{{"w", width}, {"h", height}});
  for (const auto& [camera, picture] : views) {
    const auto [x, y, z, origin] = pose_of(camera, width, height).to_world;
    nlohmann::ordered_json frame{
        {"file_path", valid_utf8(picture.generic_string())},
        {"transform_matrix",
         {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}, {0.0, 0.0, 0.0, 1.0}}}};
    if (!is_one_lens) frame.update(lens_keys(camera, width, height));
    file["frames"].push_back(std::move(frame));
  }
  return file.dump(2) + "\n";
}

JoinedCameras join_camera_files(const std::filesystem::path& earlier, const std::string& text) {
  const json old_file = parse_json(read_input(earlier, file_limits::scene_bytes), earlier.string());
  const ReadContext context;
  const Node root(old_file, earlier, context);
  for (const Node& frame : root.at("frames").items()) frame.at("file_path").string();

  const json new_file = json::parse(text);
  const std::map<std::string, json> new_views = whole_views(new_file);
  auto file = nlohmann::ordered_json::parse(text);
  auto& frames = file["frames"].get_ref<nlohmann::ordered_json::array_t&>();
  bool changes_a_camera = false;
  for (const auto& [picture, view] : whole_views(old_file)) {
    if (new_views.contains(picture)) {
      changes_a_camera |= new_views.at(picture) != view;
      continue;
    }
    nlohmann::ordered_json& own = frames.emplace_back();
    for (const auto& item : view.items())
      if (new_file.value(item.key(), json()) != item.value()) own[item.key()] = item.value();
  }
  if (frames.size() > new_views.size())
    std::ranges::stable_sort(frames, in_numeric_order, [](const auto& frame) -> std::string_view {
      return frame["file_path"].template get_ref<const std::string&>();
    });
  return {file.dump(2) + "\n", changes_a_camera};
}

}  // namespace raykiln
