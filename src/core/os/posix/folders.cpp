#include "core/os/folders.h"

#include <glob.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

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
#ifdef __APPLE__
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? fs::canonical(path, unknown).parent_path() : fs::path();
#else
  return fs::read_symlink("/proc/self/exe", unknown).parent_path();
#endif
}

fs::path make_private_folder(const fs::path& parent) {
  std::string path = parent / "raykiln-XXXXXX";
  return mkdtemp(path.data()) != nullptr ? path : "";
}

bool may_write_in(const fs::path& folder) { return access(folder.c_str(), W_OK) == 0; }

std::vector<fs::path> paths_matching(const fs::path& pattern) {
  const std::string escaped = replace_all(replace_all(pattern.string(), "\\", "\\\\"), "[", "\\[");
  glob_t matches{};
  glob(escaped.c_str(), GLOB_NOSORT, nullptr, &matches);
  std::vector<fs::path> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  globfree(&matches);
  return paths;
}

}  // namespace raykiln
