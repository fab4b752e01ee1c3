// What every reader is given beside its file.
#pragma once

#include <filesystem>
#include <functional>

#include "core/error.h"

namespace raykiln {

struct ReadContext {
  MessageSink warn = [](const std::string&) {};
  // Links are followed only below it. When it is empty, a model's links stay in its folder and those beside it.
  std::filesystem::path asset_root;
  // Hears of each linked file, so that no output replaces one.
  std::function<void(const std::filesystem::path&)> note_input = [](const std::filesystem::path&) {};
  // The caller replaces a model's materials, so the files that they link to are not opened.
  bool skips_materials = false;
  // The caller works out the normals that a model does not list.
  bool skips_smoothing = false;
};

}  // namespace raykiln
