// Where tests find their inputs and put their outputs.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raykiln::test {

// A fresh folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

// A file of the repository.
std::filesystem::path source_path(const std::filesystem::path& relative);

// A public model or map in RAYKILN_DATA_DIR, or else in ../shared/data. Tests skip when it does not exist.
std::filesystem::path data_path(const std::filesystem::path& relative);

}  // namespace raykiln::test
