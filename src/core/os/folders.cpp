#include "core/os/folders.h"

#include <glob.h>
#include <unistd.h>

#include <cstdlib>

#include "core/os/process.h"
#include "core/text.h"

namespace raykiln {

namespace fs = std::filesystem;

fs::path user_cache_folder() {
  const fs::path chosen = environment_variable("XDG_CACHE_HOME"), home = environment_variable("HOME");
  return chosen.empty() && !home.empty() ? home / ".cache" : chosen;
}

fs::path program_folder() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path();
}

fs::path scratch_folder() {
  static struct Scratch {
    std::string path;
    std::error_code ignored;

    Scratch() {
      path = fs::temp_directory_path(ignored) / "raykiln-XXXXXX";
      if (mkdtemp(path.data()) == nullptr) path.clear();
    }
    ~Scratch() { fs::remove_all(path, ignored); }
  } scratch;
  return scratch.path;
}

bool is_usable_folder(fs::path folder) {
  std::error_code ignored;
  folder = fs::absolute(folder, ignored);
  while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
  return fs::is_directory(folder, ignored) && access(folder.c_str(), W_OK) == 0;
}

std::vector<fs::path> paths_matching(const fs::path& pattern) {
  const std::string escaped = replace_all(replace_all(pattern.string(), "\\", "\\\\"), "[", "\\[");
  glob_t matches{};
  glob(escaped.c_str(), GLOB_NOSORT, nullptr, &matches);
  std::vector<fs::path> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  globfree(&matches);
  return paths;
}

}  // namespace raykiln
