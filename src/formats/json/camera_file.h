// The transforms.json of NeRF, with the further keys of Instant NGP and Nerfstudio.
#pragma once

#include <optional>
#include <vector>

#include "formats/read_context.h"
#include "scene/camera.h"

namespace raykiln {

struct CameraFile {
  std::vector<Camera> cameras;  // each is named after its picture
  std::optional<std::array<uint32_t, 2>> size;
};

// `aspect` serves where the file gives no size. Throws input errors.
CameraFile read_camera_file(const std::filesystem::path& path, double aspect, const ReadContext& context);

struct SavedView {
  Camera camera;
  std::filesystem::path picture;  // from the file's folder
};

std::string camera_file_text(const std::vector<SavedView>& views, uint32_t width, uint32_t height);

}  // namespace raykiln
