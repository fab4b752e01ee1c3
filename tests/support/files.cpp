#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include "core/os/process.h"

namespace raykiln::test {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
  std::string pattern = (fs::temp_directory_path() / "raykiln-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const fs::path& name, std::string_view content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

fs::path source_path(const fs::path& relative) { return fs::path(RAYKILN_SOURCE_DIR) / relative; }

fs::path data_path(const fs::path& relative) {
  const fs::path folder = environment_variable("RAYKILN_DATA_DIR");
  return (folder.empty() ? source_path("../shared/data") : folder) / relative;
}

}  // namespace raykiln::test
