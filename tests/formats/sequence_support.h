// Loading files that a test writes, with flags as on the command line.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "formats/model_support.h"
#include "staging/sequence.h"
#include "support/process.h"

namespace raykiln::test {

// `flags` is as in "frames 0-3 box on". A ~ stands for a blank within a value.
inline LoadOptions with_flags(std::string_view flags) {
  LoadOptions options;
  const Words given = words(flags);
  const auto definitions = setting_definitions();
  for (size_t i = 0; i < given.size(); i += 2) {
    const auto definition = std::ranges::find(definitions, given[i], &SettingDefinition::name);
    if (definition == definitions.end() || i + 1 == given.size())
      throw std::invalid_argument("the flag " + given[i] + " is unknown or has no value");
    options.flags.push_back({&*definition, replace_all(given[i + 1], "~", " ")});
  }
  return options;
}

class InputFile {
 public:
  InputFile(const std::string& name, std::string_view content) : path(folder.write(name, content)) {}

  Sequence sequence(std::string_view flags = "") const { return {path.string(), with_flags(flags)}; }
  Scene scene(std::string_view flags = "") const { return load_scene(path, with_flags(flags)).scene; }
  ParticleSet particles(std::string_view flags = "") const { return scene(flags).particles.at(0); }
  std::string error(std::string_view flags, ExitCode code = ExitCode::input) const {
    return error_message(code, [&] { scene(flags); });
  }

  TempFolder folder;
  std::filesystem::path path;
};

// A frame of extended XYZ. `rows` each end in a newline.
inline std::string xyz_frame(std::string_view properties, std::string_view rows, std::string_view more = "") {
  return concat(std::ranges::count(rows, '\n'), "\nProperties=", properties, " ", more, "\n", rows);
}

}  // namespace raykiln::test
