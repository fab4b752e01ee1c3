// A pbrt scene that a test writes, in a folder of its own.
#pragma once

#include "formats/model_support.h"
#include "formats/pbrt/pbrt.h"
#include "support/catch.h"
#include "support/images.h"

namespace raykiln::test {

constexpr std::string_view pbrt_triangle = R"( Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  0 1 0] )";
constexpr std::string_view pbrt_ply =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\n"
    "property list uchar int vertex_indices\nend_header\n0 0 0\n2 0 0\n0 2 0\n3 0 1 2\n";

class PbrtFile {
 public:
  Document read(std::string_view text) {
    warnings.clear();
    const auto note = [&](const std::string& warning) { warnings.push_back(warning); };
    return read_pbrt_scene(folder.write("scene.pbrt", text), {}, {note});
  }
  Scene world(std::string_view text) { return read(concat("WorldBegin\n", text)).scene; }
  Scene old_world(std::string_view text) { return read(concat("WorldBegin\n", text, "\nWorldEnd")).scene; }

  // That of a triangle which follows the text.
  Material material(std::string_view text) { return world(concat(text, pbrt_triangle)).materials.back(); }
  Material old_material(std::string_view text) { return old_world(concat(text, pbrt_triangle)).materials.back(); }

  std::string error(std::string_view text) {
    return error_message(ExitCode::input, [&] { read(text); });
  }
  bool warned_once(std::string_view part) const {
    return std::ranges::count_if(warnings, [&](const std::string& warning) { return contains(warning, part); }) == 1;
  }

  TempFolder folder;
  std::vector<std::string> warnings;
};

}  // namespace raykiln::test
