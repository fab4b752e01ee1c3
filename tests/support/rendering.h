// Rendering a scene with the raykiln binary, on the device that RAYKILN_DEVICE names.
#pragma once

#include "support/images.h"
#include "support/process.h"

namespace raykiln::test {

// The JSON that a command printed. Values are found by path, as in "seconds/render" or "devices/0".
struct Report {
  std::string json;

  double number(std::string_view path) const;
  std::string text(std::string_view path) const;
};

struct Rendered {
  Image image;  // linear RGB
  Report stats;
  std::string messages;  // standard error
};

// `flags` are split at blanks. Both throw, with the binary's message, unless it succeeds.
Rendered render_file(const std::filesystem::path& scene, std::string_view flags = {}, const Launch& launch = {});
// The scene is written into launch.folder where one is given, so that it can name the files there.
Rendered render_json(std::string_view scene, std::string_view flags = {}, const Launch& launch = {});

}  // namespace raykiln::test
