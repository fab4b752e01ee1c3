#include "device/cpu_runtimes.h"

#include "core/os/folders.h"
#include "core/os/process.h"
#include "core/threads.h"
#include "device/program_cache.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// PoCL compiles in a folder under the user's cache, and lists no device at all where it cannot write there.
void give_pocl_a_folder() {
  const fs::path user_cache = user_cache_folder();
  if (!environment_variable("POCL_CACHE_DIR").empty() || user_cache.empty() ||
      is_usable_folder(user_cache / "pocl/kcache"))
    return;
  const fs::path beside_ours = cache_folder() / "pocl",
                 folder = is_usable_folder(beside_ours) ? beside_ours : scratch_folder();
  if (!folder.empty()) set_default_variable("POCL_CACHE_DIR", folder.string());
}

}  // namespace

void configure_cpu_runtimes() {
  const std::string threads = std::to_string(thread_count());
  for (const char* name : {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "DPCPP_CPU_NUM_CUS"})
    set_default_variable(name, threads);
  // Otherwise PoCL compiles each kernel twice: for the binary that we cache, and again for the launch's shape.
  set_default_variable("POCL_WORK_GROUP_SPECIALIZATION", "0");
  give_pocl_a_folder();
}

}  // namespace raykiln
