#include "formats/json/camera_file.h"

#include <nlohmann/json.hpp>

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/json/assignments.h"
#include "formats/json/node.h"
#include "scene/camera_pose.h"
#include "scene/settings.h"

namespace raykiln {
namespace {

// A frame's own keys win over the file's.
class ViewKeys {
 public:
  ViewKeys(const Node& root, const Node& frame) : root_(root), frame_(frame) {}

  std::optional<Node> find(std::string_view key) const { return frame_.find(key) ? frame_.find(key) : root_.find(key); }
  double number_or(std::string_view key, double fallback, Range range = positive) const {
    return find(key) ? find(key)->number(range) : fallback;
  }

 private:
  const Node &root_, &frame_;
};

Transform read_camera_matrix(const Node& node) {
  const std::vector<Node> rows = node.items();
  if (rows.size() != 3 && rows.size() != 4) throw node.error("needs four rows of four numbers");
  Transform matrix;
  for (int row = 0; row < 3; row++) {
    const std::vector<double> numbers = rows[row].numbers(4);
    matrix.x[row] = numbers[0], matrix.y[row] = numbers[1], matrix.z[row] = numbers[2], matrix.origin[row] = numbers[3];
  }
  if (!std::isnormal(matrix.determinant()) || !spans_a_view(matrix.z, matrix.y))
    throw node.error("is not a turn and a move");
  return matrix;
}

Camera read_view(const Node& root, const Node& frame, double aspect) {
  const ViewKeys keys(root, frame);
  const double height = keys.number_or("h", keys.number_or("w", aspect) / aspect),
               width = keys.number_or("w", height * aspect);
  const auto focal_length = [&](std::string_view angle, double side) {
    return side / 2 / std::tan(keys.number_or(angle, 0, {1e-9, pi - 1e-9}) / 2);
  };
  CameraPose pose{.to_world = read_camera_matrix(frame.at("transform_matrix")),
                  .principal_point = {width / 2, height / 2}};
  if (const auto model = keys.find("camera_model"); model && std::ranges::count(camera_models, model->string()) > 0)
    pose.projection = Projection(std::ranges::find(camera_models, model->string()) - camera_models.begin());
  if (keys.find("w") && (keys.find("fl_x") || keys.find("fl_y"))) {
    pose.focal_length = keys.number_or("fl_y", keys.number_or("fl_x", 1));
    pose.principal_point = {keys.number_or("cx", width / 2, any_number), keys.number_or("cy", height / 2, any_number)};
  } else if (keys.find("camera_angle_x") || keys.find("camera_angle_y")) {
    pose.focal_length =
        keys.find("camera_angle_x") ? focal_length("camera_angle_x", width) : focal_length("camera_angle_y", height);
  } else if (pose.projection != Projection::panoramic) {
    throw frame.error(R"(needs "camera_angle_x", or "fl_x" with "w" and "h")");
  }
  Camera camera = camera_of(pose, width, height);
  camera.near = keys.number_or("near_clip", 0, non_negative);
  camera.aperture = keys.number_or("aperture_radius", 0, non_negative);
  camera.look_at = camera.position + (camera.look_at - camera.position) * keys.number_or("focus_distance", 1);
  if (const auto picture = frame.find("file_path"))
    camera.name = std::filesystem::path(picture->string()).stem().string();
  return camera;
}

// NeRF's own data sets leave out the extension.
std::filesystem::path picture_of(const Node& name, const std::filesystem::path& file) {
  std::filesystem::path picture = file.parent_path() / name.string();
  return picture.has_extension() ? picture : picture += ".png";
}

}  // namespace

CameraFile read_camera_file(const std::filesystem::path& path, double aspect, const ReadContext& context) {
  const nlohmann::json tree = parse_json(read_input(path, file_limits::scene_bytes), path.string());
  const Node root(tree, path, context);
  const std::vector<Node> frames = root.at("frames").items();
  if (frames.empty()) throw root.at("frames").error("has no view");
  CameraFile file;
  for (const Node& frame : frames) file.cameras.push_back(read_view(root, frame, aspect));
  if (const auto writer = root.find("generator"); !writer || writer->string() != "raykiln")
    for (const Node& frame : frames)
      for (const char* key : {"file_path", "mask_path", "depth_file_path"})
        if (const auto name = frame.find(key)) file.photographs.push_back(picture_of(*name, path));
  const ViewKeys first(root, frames[0]);
  const auto side = [&](std::string_view key) { return uint32_t(first.number_or(key, 1, {1, longest_image_side})); };
  if (first.find("w") && first.find("h")) file.size = {side("w"), side("h")};
  if (uint64_t(side("w")) * side("h") > most_pixels)
    throw root.error(concat("its size is more than the limit of ", most_pixels, " pixels"));
  const auto model = first.find("camera_model");
  if ((model && model->string().find("FISHEYE") != std::string::npos) ||
      std::ranges::any_of(std::array{"k1", "k2", "k3", "p1", "p2"},
                          [&](const char* key) { return first.number_or(key, 0, any_number) != 0; }))
    context.warn(path.string() + ": its lenses' distortion is left out");
  const auto is_unlike = [&](const Node& frame) {
    const ViewKeys keys(root, frame);
    const double stretch =
        keys.number_or("fl_x", keys.number_or("fl_y", 1)) / keys.number_or("fl_y", keys.number_or("fl_x", 1));
    return std::abs(stretch - 1) > 0.005 || keys.number_or("w", 1) != first.number_or("w", 1) ||
           keys.number_or("h", 1) != first.number_or("h", 1);
  };
  if (std::ranges::any_of(frames, is_unlike))
    context.warn(path.string() +
                 ": all pictures have one size and square pixels, so some views keep only their height; --save-cameras "
                 "tells what they became");
  return file;
}

}  // namespace raykiln
