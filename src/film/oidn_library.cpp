#include "film/oidn_library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "core/error.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

constexpr const char* file_name = "libOpenImageDenoise.so.2";

fs::path path_from(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

// A bare name leaves the search to the loader.
std::vector<fs::path> candidates() {
  std::error_code ignored;
  if (const fs::path named = path_from("RAYKILN_OIDN"); !named.empty()) {
    const fs::path chosen = fs::absolute(named, ignored);
    if (!fs::is_directory(chosen, ignored)) return {chosen};
    return {chosen / "lib" / file_name, chosen / "lib64" / file_name, chosen / file_name};
  }
  std::vector<fs::path> paths = {file_name};
  if (const fs::path conda = path_from("CONDA_PREFIX"); !conda.empty()) paths.push_back(conda / "lib" / file_name);
  // Where tools/run installs it.
  if (const fs::path program = fs::read_symlink("/proc/self/exe", ignored); !program.empty())
    paths.push_back(program.parent_path() / "oidn/lib" / file_name);
  return paths;
}

Error not_loaded(const std::string& reasons) {
  return device_error(
      "--denoise needs Intel Open Image Denoise 2. Install it with \"micromamba create -p DIR -c conda-forge "
      "openimagedenoise\", or unpack a release from openimagedenoise.org into DIR, and set RAYKILN_OIDN=DIR. "
      "It could not be loaded:",
      reasons);
}

// The library loads the TBB beside it later, and of a failure says only "unsupported device". conda's TBB may need a
// newer C++ runtime than this process has. The system's never does, and once it is loaded it serves instead.
void load_tbb(const fs::path& folder) {
  const fs::path bundled = folder / "libtbb.so.12";
  std::error_code ignored;
  if (folder.empty() || !fs::exists(bundled, ignored) || dlopen(bundled.c_str(), RTLD_NOW) != nullptr) return;
  const std::string reason = dlerror();
  if (dlopen(bundled.filename().c_str(), RTLD_NOW) == nullptr)
    throw device_error("Open Image Denoise cannot load its TBB (", reason, "). Install the system's, as in \"apt ",
                       "install libtbb12\", or set LD_PRELOAD=", (folder / "libstdc++.so.6").string());
}

void* open_library() {
  std::string reasons;
  for (const fs::path& path : candidates()) {
    if (void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
      load_tbb(path.parent_path());
      return handle;
    }
    reasons += concat("\n  ", dlerror());
  }
  throw not_loaded(reasons);
}

OidnLibrary load() {
  void* handle = open_library();
  const auto bind = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(handle, name));
    if (function == nullptr) throw not_loaded(concat("\n  ", dlerror()));
  };
  OidnLibrary library{};
  bind(library.new_device, "oidnNewDevice");
  bind(library.set_device_int, "oidnSetDeviceInt");
  bind(library.set_device_bool, "oidnSetDeviceBool");
  bind(library.commit_device, "oidnCommitDevice");
  bind(library.get_device_error, "oidnGetDeviceError");
  bind(library.release_device, "oidnReleaseDevice");
  bind(library.new_filter, "oidnNewFilter");
  bind(library.set_shared_filter_image, "oidnSetSharedFilterImage");
  bind(library.set_filter_bool, "oidnSetFilterBool");
  bind(library.commit_filter, "oidnCommitFilter");
  bind(library.execute_filter, "oidnExecuteFilter");
  bind(library.release_filter, "oidnReleaseFilter");
  return library;
}

}  // namespace

const OidnLibrary& oidn_library() {
  static const OidnLibrary library = load();
  return library;
}

}  // namespace raykiln
