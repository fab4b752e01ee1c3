// Reads the transforms.json of NeRF, with the further keys of Instant NGP and Nerfstudio.
#pragma once

#include <optional>
#include <vector>

#include "formats/read_context.h"
#include "scene/camera.h"

namespace raykiln {

// By Projection.
constexpr std::array<std::string_view, 3> camera_models{"PINHOLE", "ORTHOPHOTO", "EQUIRECTANGULAR"};

struct CameraFile {
  std::vector<Camera> cameras;  // each is named after its picture
  std::optional<std::array<uint32_t, 2>> size;
  std::vector<std::filesystem::path> photographs;  // the pictures that it names, unless raykiln wrote it
};

// `aspect` serves where the file gives no size. Throws input errors.
CameraFile read_camera_file(const std::filesystem::path& path, double aspect, const ReadContext& context);

}  // namespace raykiln
