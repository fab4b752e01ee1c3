#include "core/os/folders.h"

namespace raykiln {

namespace fs = std::filesystem;

fs::path scratch_folder() {
  static struct Scratch {
    std::error_code failure;
    fs::path parent = fs::temp_directory_path(failure), path = failure ? fs::path() : make_private_folder(parent);

    ~Scratch() { fs::remove_all(path, failure); }
  } scratch;
  return scratch.path;
}

bool is_usable_folder(fs::path folder) {
  std::error_code ignored;
  folder = fs::absolute(folder, ignored);
  while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
  return fs::is_directory(folder, ignored) && may_write_in(folder);
}

std::optional<fs::path> find_helper(const std::string& name) {
  for (const fs::path& folder : {program_folder(), program_folder().parent_path()})
    for (const char* ending : {"", ".exe"}) {
      const fs::path file = folder / "libexec/raykiln" / (name + ending);
      if (std::error_code failure; file.is_absolute() && fs::exists(file, failure)) return file;
    }
  return std::nullopt;
}

}  // namespace raykiln
