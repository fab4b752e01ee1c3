#include "formats/linked_file.h"

#include "core/text.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

fs::path child_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) return folder / name;
  const std::string wanted = lower_case(name.string());
  for (fs::directory_iterator entry(folder / ".", failure), end; !failure && entry != end; entry.increment(failure))
    if (lower_case(entry->path().filename().string()) == wanted) return folder / entry->path().filename();
  return folder / name;
}

// The size rules out the files of /proc, which pass for regular but can block.
bool is_ordinary_file(const fs::path& path) {
  std::error_code failure;
  return fs::is_regular_file(path, failure) && fs::file_size(path, failure) > 0 && !failure;
}

}  // namespace

std::optional<fs::path> find_linked_file(const fs::path& referrer, std::string_view name) {
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  const fs::path link = replace_all(std::string(name), "\\", "/");
  for (const fs::path& candidate : {link, link.filename()}) {
    fs::path path = referrer.parent_path();
    for (const fs::path& part : candidate) path = child_in_any_case(path, part);
    if (is_ordinary_file(path)) return path;
  }
  return std::nullopt;
}

}  // namespace raykiln
