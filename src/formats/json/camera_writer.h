// Writes cameras as a transforms.json.
#pragma once

#include <filesystem>
#include <vector>

#include "scene/camera.h"

namespace raykiln {

struct SavedView {
  Camera camera;
  std::filesystem::path picture;  // from the file's folder
};

std::string camera_file_text(const std::vector<SavedView>& views, uint32_t width, uint32_t height);

struct JoinedCameras {
  std::string text;
  bool changes_a_camera = false;  // of a picture that the earlier file has too
};

// Adds the views of an earlier file that `text` lacks. Throws an input error if that is no file of cameras.
JoinedCameras join_camera_files(const std::filesystem::path& earlier, const std::string& text);

}  // namespace raykiln
