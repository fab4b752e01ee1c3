#include "core/os/shared_library.h"

#include <dlfcn.h>

namespace raykiln {

SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)), failure_(handle_ == nullptr ? dlerror() : "") {}

void* SharedLibrary::find(const char* name) {
  if (!*this) return nullptr;
  void* address = dlsym(handle_, name);
  if (address == nullptr) failure_ = dlerror();
  return address;
}

}  // namespace raykiln
