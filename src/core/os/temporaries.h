// The files that must not outlast the process, even where it exits without running destructors.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace raykiln {

// Guards the making, renaming and removing of such files, and the list of them.
inline std::mutex temporaries_mutex;
inline std::set<std::filesystem::path> temporaries;

inline void remove_temporary(const std::filesystem::path& path) {
  const std::lock_guard lock(temporaries_mutex);
  std::error_code absent;
  std::filesystem::remove(path, absent);
  temporaries.erase(path);
}

}  // namespace raykiln
