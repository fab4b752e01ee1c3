#include "film/oidn_library.h"

#include <filesystem>
#include <vector>

#include "core/error.h"
#include "core/os/folders.h"
#include "core/os/process.h"
#include "core/os/shared_library.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> candidates() {
  const std::string file_name = library_file_name("OpenImageDenoise", "2");
  std::error_code ignored;
  if (const fs::path named = environment_variable("RAYKILN_OIDN"); !named.empty()) {
    const fs::path chosen = fs::absolute(named, ignored);
    if (!fs::is_directory(chosen, ignored)) return {chosen};
    return {chosen / "lib" / file_name, chosen / "lib64" / file_name, chosen / "bin" / file_name, chosen / file_name};
  }
  std::vector<fs::path> paths = {file_name};
  if (const fs::path conda = environment_variable("CONDA_PREFIX"); !conda.empty())
    paths.push_back(conda / "lib" / file_name);
  // Where tools/run installs it.
  if (const fs::path folder = program_folder(); !folder.empty()) paths.push_back(folder / "oidn/lib" / file_name);
  return paths;
}

Error not_loaded(const std::string& reasons) {
  return device_error(
      "--denoise needs Intel Open Image Denoise 2. Install it with \"micromamba create -p DIR -c conda-forge "
      "openimagedenoise\", or unpack a release from openimagedenoise.org into DIR, and set RAYKILN_OIDN=DIR. "
      "It could not be loaded:",
      reasons);
}

SharedLibrary open_library() {
  std::string reasons;
  for (const fs::path& path : candidates()) {
    SharedLibrary file(path);
    if (file) return file;
    reasons += "\n  " + file.failure();
  }
  throw not_loaded(reasons);
}

OidnLibrary load() {
  SharedLibrary file = open_library();
  OidnLibrary library{};
  file.bind(library.new_device, "oidnNewDevice");
  file.bind(library.set_device_int, "oidnSetDeviceInt");
  file.bind(library.set_device_bool, "oidnSetDeviceBool");
  file.bind(library.commit_device, "oidnCommitDevice");
  file.bind(library.get_device_error, "oidnGetDeviceError");
  file.bind(library.release_device, "oidnReleaseDevice");
  file.bind(library.new_filter, "oidnNewFilter");
  file.bind(library.set_shared_filter_image, "oidnSetSharedFilterImage");
  file.bind(library.set_filter_bool, "oidnSetFilterBool");
  file.bind(library.commit_filter, "oidnCommitFilter");
  file.bind(library.execute_filter, "oidnExecuteFilter");
  file.bind(library.release_filter, "oidnReleaseFilter");
  if (!file) throw not_loaded("\n  " + file.failure());
  return library;
}

}  // namespace

const OidnLibrary& oidn_library() {
  static const OidnLibrary library = load();
  return library;
}

}  // namespace raykiln
