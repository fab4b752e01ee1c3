#include "core/os/shared_library.h"

#include <dlfcn.h>

namespace raykiln {

std::string library_file_name(const std::string& name, const std::string& version) {
  const std::string dotted = version.empty() ? "" : "." + version;
#ifdef __APPLE__
  return "lib" + name + dotted + ".dylib";
#else
  return "lib" + name + ".so" + dotted;
#endif
}

SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)), failure_(handle_ == nullptr ? dlerror() : "") {}

void* SharedLibrary::find(const char* name) {
  if (!*this) return nullptr;
  void* address = dlsym(handle_, name);
  if (address == nullptr) failure_ = dlerror();
  return address;
}

}  // namespace raykiln
