// Which files a batch of renders writes.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/arguments.h"
#include "film/image_file.h"

namespace raykiln {

constexpr std::string_view standard_output = "-";

struct Output {
  std::filesystem::path path;
  ImageFormat format;
};

// For each scene, its outputs with their placeholders filled in. Throws a usage error where two would share a name,
// or one would replace an input.
std::vector<std::vector<Output>> plan_outputs(const Arguments& arguments);

// Both take "-" for standard output.
void check_destination(const std::filesystem::path& path);
void write_destination(const std::filesystem::path& path, std::string_view bytes);

}  // namespace raykiln
