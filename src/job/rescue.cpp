#include "job/rescue.h"

#include "core/os/file_lock.h"
#include "core/os/files.h"
#include "core/os/folders.h"
#include "film/film_file.h"
#include "job/outputs.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> rescue_folders(const fs::path& output) {
  std::vector<fs::path> folders{output.parent_path(), ""};
  if (const fs::path cache = user_cache_folder(); !cache.empty()) folders.push_back(cache / "raykiln-rescued");
  std::error_code none;
  if (const fs::path temporary = fs::temp_directory_path(none); !none) folders.push_back(temporary);
  return folders;
}

// NAME.partial.rkfilm, NAME-2.partial.rkfilm and so on.
fs::path save_under_free_name(const fs::path& folder, const std::string& stem, std::string_view bytes) {
  for (uint32_t copy = 1;; copy++) {
    fs::path path = partial_path(folder / concat(stem, copy > 1 ? concat("-", copy) : "", film_file_extension));
    const auto is_taken = [&] {
      std::error_code absent;
      return fs::exists(fs::symlink_status(path, absent));
    };
    if (is_taken()) continue;
    // A full disk fails many jobs at once.
    const FileLock lock(path);
    if (is_taken()) continue;
    write_file_atomically(path, bytes);
    return path;
  }
}

}  // namespace

fs::path rescue_samples(const RenderState& state, const fs::path& output) {
  const std::string bytes = encode_film_file(state);
  const std::string stem = output == stream_name ? "raykiln" : output.stem().string();
  for (const fs::path& folder : rescue_folders(output)) {
    try {
      return save_under_free_name(folder, stem, bytes);
    } catch (const Error&) {
      continue;
    }
  }
  return {};
}

}  // namespace raykiln
