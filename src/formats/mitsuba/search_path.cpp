#include "formats/mitsuba/search_path.h"

#include "formats/file_limits.h"
#include "formats/mitsuba/scene_limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln::mitsuba {

void SearchPath::add(const Element& path) {
  const std::string name = replace_all(std::string(path.attribute("value")), "\\", "/");
  const std::filesystem::path folder = path.file->parent_path() / name;
  if (std::ranges::count(folders_, folder) > 0) return;
  if (folders_.size() > limits::search_paths)
    throw path.error("a scene may have at most ", limits::search_paths, " search paths");
  folders_.insert(folders_.begin(), folder);
  found_.clear();
}

const std::filesystem::path& SearchPath::find(const Element& user, std::string_view name) {
  const std::pair key{user.file->parent_path(), std::string(name)};
  if (const auto known = found_.find(key); known != found_.end()) return known->second;
  std::vector<std::filesystem::path> folders = folders_;
  folders.push_back(key.first);
  Link best;
  for (const std::filesystem::path& folder : folders) {
    const Link link = links_.find(folder / "", name);
    if (link.file) return found_[key] = *link.file;
    if (!best.exists) best = link;
  }
  throw user.error("\"", printable_utf8(name.substr(0, file_limits::link_bytes)), "\" ", best.fault);
}

const std::filesystem::path& SearchPath::file_of(const Element& plugin) {
  const Element& name = plugin.at("filename");
  return find(name, name.attribute("value"));
}

}  // namespace raykiln::mitsuba
