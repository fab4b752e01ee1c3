#include "core/os/shared_library.h"
#include "core/os/windows/handle.h"

namespace raykiln {

std::string library_file_name(const std::string& name, const std::string& /*version*/) { return name + ".dll"; }

// The libraries that it needs are looked for beside it.
SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(LoadLibraryExW(std::filesystem::path(path).make_preferred().c_str(), nullptr,
                             path.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0)) {
  if (const std::error_code cause = last_error(); handle_ == nullptr) failure_ = path.string() + ": " + cause.message();
}

void* SharedLibrary::find(const char* name) {
  if (!*this) return nullptr;
  const FARPROC address = GetProcAddress(HMODULE(handle_), name);
  if (address == nullptr) failure_ = std::string("it has no ") + name;
  return reinterpret_cast<void*>(address);
}

}  // namespace raykiln
