#include "device/cpu_runtimes.h"

#include <unistd.h>

#include <cstdlib>

#include "core/threads.h"
#include "device/program_cache.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// Whether the folder can be written, or else be made. It is left as it is.
bool is_usable(fs::path folder) {
  std::error_code ignored;
  folder = fs::absolute(folder, ignored);
  while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
  return fs::is_directory(folder, ignored) && access(folder.c_str(), W_OK) == 0;
}

// A private folder that is removed when the process exits; empty if none can be made.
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

// PoCL compiles in a folder under the user's cache, and lists no device at all where it cannot write there.
void give_pocl_a_folder() {
  const fs::path user_cache = user_cache_folder();
  if (std::getenv("POCL_CACHE_DIR") != nullptr || user_cache.empty() || is_usable(user_cache / "pocl/kcache")) return;
  const fs::path beside_ours = cache_folder() / "pocl",
                 folder = is_usable(beside_ours) ? beside_ours : scratch_folder();
  if (!folder.empty()) setenv("POCL_CACHE_DIR", folder.c_str(), 0);
}

}  // namespace

void configure_cpu_runtimes() {
  const std::string threads = std::to_string(thread_count());
  for (const char* name : {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "DPCPP_CPU_NUM_CUS"})
    setenv(name, threads.c_str(), 0);
  // Otherwise PoCL compiles each kernel twice: for the binary that we cache, and again for the launch's shape.
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
  give_pocl_a_folder();
}

}  // namespace raykiln
