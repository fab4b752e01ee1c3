// Reading small Mitsuba scenes that a test writes.
#pragma once

#include "formats/mitsuba/mitsuba.h"
#include "support/errors.h"
#include "support/files.h"

namespace raykiln::test {

struct XmlScene {
  // What lies within <scene> starts on line 2.
  std::string whole(std::string_view contents) const {
    return concat("<scene version='", version, "'>\n", contents, "\n</scene>\n");
  }
  Document read_file(std::string_view bytes) {
    warnings.clear();
    const auto warn = [&](const std::string& text) { warnings.push_back(text); };
    return read_mitsuba_scene(folder.write("scene.xml", bytes), changes, {warn});
  }
  Document read(std::string_view contents) { return read_file(whole(contents)); }
  std::string error(std::string_view contents, ExitCode code = ExitCode::input) {
    return error_message(code, [&] { read(contents); });
  }
  // The scene of one sphere, whose material is the last.
  Scene read_bsdf(std::string_view bsdf) { return read(concat("<shape type='sphere'>", bsdf, "</shape>")).scene; }
  bool warned_only_of(std::string_view text) const { return warnings.size() == 1 && contains(warnings[0], text); }

  std::string version = "3.0.0";
  SceneChanges changes;
  TempFolder folder;
  std::vector<std::string> warnings;
};

}  // namespace raykiln::test
