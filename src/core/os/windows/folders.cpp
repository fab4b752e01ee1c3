#include <shlwapi.h>

#include <utility>

#include "core/os/folders.h"
#include "core/os/process.h"
#include "core/os/windows/handle.h"
#include "core/os/write_target.h"

namespace raykiln {

namespace fs = std::filesystem;

fs::path user_cache_folder() { return environment_variable("LOCALAPPDATA"); }

fs::path program_folder() {
  std::wstring path(1 << 15, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
  return fs::path(path).parent_path();
}

// The temporary folder is the user's own.
fs::path make_private_folder(const fs::path& parent) {
  const fs::path path = temporary_beside(parent / "");
  return CreateDirectoryW(path.c_str(), nullptr) ? path : "";
}

bool may_write_in(const fs::path& folder) {
  return open_file(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) != nullptr;
}

std::vector<fs::path> paths_matching(const fs::path& pattern) {
  std::vector<fs::path> found{pattern.root_path()};
  std::error_code ignored;
  for (const fs::path& step : pattern.relative_path())
    for (const fs::path& folder : std::exchange(found, {})) {
      if (step.native().find_first_of(L"*?") == std::wstring::npos) {
        if (fs::exists(folder / step, ignored)) found.push_back(folder / step);
        continue;
      }
      for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored))
        if (const fs::path name = entry.path().filename(); PathMatchSpecW(name.c_str(), step.c_str()))
          found.push_back(folder / name);
    }
  return found;
}

}  // namespace raykiln
