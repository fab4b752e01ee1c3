#include "job/outputs.h"

#include <algorithm>
#include <iomanip>

#include "core/os/files.h"
#include "film/film_file.h"
#include "film/png.h"
#include "formats/file_pattern.h"

namespace raykiln {

namespace fs = std::filesystem;

bool has_image(const std::vector<Output>& outputs) {
  return std::any_of(outputs.begin(), outputs.end(), [](const Output& output) { return output.format; });
}

Output output_named(const fs::path& path) {
  if (path == stream_name) return {path, ImageFormat::ppm};
  if (std::ranges::count(std::array{".mp4", ".mov", ".mkv", ".webm"}, extension_of(path)) > 0)
    return {.path = path, .format = ImageFormat::ppm, .is_movie = true};
  if (extension_of(path) == film_file_extension) return {path, std::nullopt};
  return {path, image_format_of(path)};
}

fs::path partial_path(const fs::path& path) {
  return fs::path(path).replace_extension(".partial" + path.extension().string());
}

// The folder never leads up or from the root, so that the output stays where its pattern puts it.
Placeholders placeholders_of(const fs::path& input) {
  std::error_code unknown;
  const fs::path whole = fs::absolute(input, unknown).lexically_normal().parent_path(),
                 below = whole.lexically_relative(fs::current_path(unknown));
  const fs::path folder = below.empty() || *below.begin() == ".." ? whole.filename() : below;
  const std::string extension = (extension_of(input) == ".gz" ? input.stem() : input).extension().string();
  return {stem_of(input), folder.empty() ? "." : folder.string(), extension.substr(extension.empty() ? 0 : 1)};
}

fs::path fill_placeholders(std::string_view pattern, const Placeholders& values) {
  const std::pair<std::string_view, std::string> named[] = {{"{stem}", values.stem},
                                                            {"{dir}", values.folder},
                                                            {"{ext}", values.extension},
                                                            {"{camera}", values.camera},
                                                            {"{index}", concat(values.index)},
                                                            {"{shard}", concat(values.shard)},
                                                            {"{#}", "#"},
                                                            {"{{}", "{"}};
  std::string name;
  while (!pattern.empty()) {
    const size_t digits = std::min(pattern.find_first_not_of('#'), pattern.size());
    const auto* found = std::find_if(std::begin(named), std::end(named),
                                     [&](const auto& entry) { return pattern.starts_with(entry.first); });
    size_t length = 1;
    if (found != std::end(named)) {
      name += found->second;
      length = found->first.size();
    } else if (digits >= (values.in_sequence ? 1 : 2)) {
      name += concat(std::setfill('0'), std::setw(int(digits)), values.frame);
      length = digits;
    } else {
      name += pattern[0];
    }
    pattern.remove_prefix(length);
  }
  return name;
}

void NameRegister::add(const fs::path& path) {
  if (path != stream_name && !names_.insert(destination_of(path).string()).second)
    throw usage_error("two outputs would both be written to ", path.string(),
                      "; give each its own name, with {stem}, {dir} and {ext} for the scene's and #### for the frame");
}

void check_default_name(const Output& output) {
  if (!output.has_default_name) return;
  for (const fs::path& path : {output.path, partial_path(output.path)}) {
    if (!file_id(path)) continue;
    if (const std::string file = read_file(path); !file.empty() && !is_our_png(file))
      throw usage_error(path.string(), " would be overwritten, and does not say that raykiln wrote it; ",
                        "move it away, or name the picture with -o");
  }
}

void check_destination(const fs::path& path) {
  if (path != stream_name) check_writable(path);
}

void write_destination(const fs::path& path, std::string_view bytes, const JobOptions& options) {
  if (path == stream_name)
    options.stream(bytes);
  else
    write_file_atomically(path, bytes);
}

}  // namespace raykiln
