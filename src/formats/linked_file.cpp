#include "formats/linked_file.h"

#include "core/text.h"
#include "formats/file_limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

fs::path child_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) return folder / name;
  const std::string wanted = lower_case(valid_utf8(name.string()));
  for (fs::directory_iterator entry(folder / ".", failure), end; !failure && entry != end; entry.increment(failure))
    if (lower_case(valid_utf8(entry->path().filename().string())) == wanted) return folder / entry->path().filename();
  return folder / name;
}

}  // namespace

bool may_block(const fs::path& path) {
  std::error_code failure;
  return fs::is_other(path, failure) || fs::file_size(path, failure) == 0;
}

std::optional<fs::path> find_linked_file(const fs::path& referrer, std::string_view name) {
  if (name.size() > file_limits::link_bytes) return std::nullopt;
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  const fs::path link = replace_all(std::string(name), "\\", "/");
  for (const fs::path& candidate : {link, link.filename()}) {
    fs::path path = referrer.parent_path();
    for (const fs::path& part : candidate) path = child_in_any_case(path, part);
    std::error_code failure;
    if (fs::is_regular_file(path, failure) && !may_block(path)) return path;
  }
  return std::nullopt;
}

}  // namespace raykiln
