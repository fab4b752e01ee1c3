// A library that is loaded at run time. It stays loaded for good.
#pragma once

#include <filesystem>
#include <string>

namespace raykiln {

// As this system spells it, such as libNAME.so.2 or NAME.dll.
std::string library_file_name(const std::string& name, const std::string& version = {});

class SharedLibrary {
 public:
  // A bare name leaves the search to the loader.
  explicit SharedLibrary(const std::filesystem::path& path);

  // False once loading or binding has failed, and then failure() says why.
  explicit operator bool() const { return failure_.empty(); }
  const std::string& failure() const { return failure_; }

  template <class Function>
  void bind(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(find(name));
  }

 private:
  void* find(const char* name);

  void* handle_;
  std::string failure_;
};

}  // namespace raykiln
