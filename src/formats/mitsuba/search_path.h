// Where a Mitsuba scene's file names lead.
#pragma once

#include "formats/linked_file.h"
#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

// A name is tried in each <path>, the latest first; then beside the scene; then beside the file that gives it.
class SearchPath {
 public:
  SearchPath(const std::filesystem::path& scene, const ReadContext& context)
      : links_(scene, context), folders_{scene.parent_path()} {}

  void add(const Element& path);
  // Throws an input error about `user` unless the file may be read.
  const std::filesystem::path& find(const Element& user, std::string_view name);
  // The file of a plug-in's `filename`.
  const std::filesystem::path& file_of(const Element& plugin);

 private:
  LinkFinder links_;
  std::vector<std::filesystem::path> folders_;
  std::map<std::pair<std::filesystem::path, std::string>, std::filesystem::path> found_;
};

}  // namespace raykiln::mitsuba
