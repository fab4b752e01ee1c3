#include "formats/linked_file.h"

#include <algorithm>

#include "core/os/process.h"
#include "core/text.h"
#include "formats/file_limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// Absolute, and without symbolic links. Empty where that cannot be found out.
fs::path resolved(const fs::path& path) {
  std::error_code failure;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, failure), failure);
}

// The way down from the folder to the file; empty if there is none.
fs::path way_down(const fs::path& folder, const fs::path& file) {
  const fs::path start = resolved(folder), way = resolved(file).lexically_relative(start);
  return start.empty() || way.empty() || *way.begin() == ".." ? fs::path() : way;
}

bool is_hidden(const fs::path& way) {
  return std::any_of(way.begin(), way.end(), [](const fs::path& part) { return part.string().starts_with('.'); });
}

// The root, a home and a folder that is open to all, as /tmp is, hold things that have nothing to do with each other.
bool is_common_ground(const fs::path& folder) {
  const std::string home = environment_variable("HOME");
  const fs::path parent = folder.parent_path();
  std::error_code failure;
  return folder == parent || parent == "/home" || parent == "/Users" || fs::equivalent(folder, home, failure) ||
         (fs::status(folder, failure).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

bool is_in_textures(const fs::path& way) { return lower_case(way.begin()->string()) == "textures"; }

}  // namespace

bool may_block(const fs::path& path) {
  std::error_code failure;
  return fs::is_other(path, failure) || fs::file_size(path, failure) == 0;
}

bool lies_below(const fs::path& file, const fs::path& folder) { return !way_down(folder, file).empty(); }

LinkFinder::LinkFinder(const fs::path& model, ReadContext context)
    : folder_(resolved(model.parent_path())), context_(std::move(context)) {}

bool LinkFinder::may_read(const fs::path& file) const {
  if (!context_.asset_root.empty()) return lies_below(file, context_.asset_root);
  const fs::path parent = folder_.parent_path();
  if (const fs::path way = way_down(folder_, file); !way.empty()) {
    // Below the root lies the whole machine.
    if (folder_ == parent && way.has_parent_path() && !is_in_textures(way)) return false;
    return !is_hidden(way) || !is_common_ground(folder_);
  }
  // A file that lies directly in the parent is in no folder beside the model's.
  const fs::path way = way_down(parent, file);
  if (!way.has_parent_path() || is_hidden(way)) return false;
  return is_in_textures(way) || !(is_common_ground(folder_) || is_common_ground(parent));
}

fs::path LinkFinder::child_in_any_case(const fs::path& folder, const fs::path& name) const {
  std::error_code failure;
  if (fs::exists(folder / name, failure) || !fs::is_directory(folder / ".", failure)) return folder / name;
  const auto key_of = [](const fs::path& part) { return lower_case(valid_utf8(part.string())); };
  const auto [listing, is_new] = listings_.try_emplace(resolved(folder));
  auto& names = listing->second;
  if (is_new)
    for (fs::directory_iterator entry(folder / ".", failure), end; !failure && entry != end; entry.increment(failure))
      names.try_emplace(key_of(entry->path().filename()), entry->path().filename().string());
  for (const char* ending : {"", ".gz"})
    if (const auto found = names.find(key_of(name) + ending); found != names.end()) return folder / found->second;
  return folder / name;
}

Link LinkFinder::find(const fs::path& referrer, std::string_view name) const {
  if (name.size() > file_limits::link_bytes) return {};
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  const fs::path given = replace_all(std::string(name), "\\", "/");
  Link link;
  if (valid_utf8(name) != name) link.fault += "; its name is not UTF-8";
  for (const fs::path& candidate : {given, given.filename()}) {
    fs::path path = referrer.parent_path();
    for (const fs::path& part : candidate) path = child_in_any_case(path, part);
    std::error_code failure;
    if (!fs::is_regular_file(path, failure) || may_block(path)) continue;
    context_.note_input(path);
    if (may_read(path)) return {path, true, ""};
    link.exists = true;
    link.fault = context_.asset_root.empty()
                     ? "lies outside the model's own folders; to allow it, give --asset-root a folder that holds "
                       "all of the model's files"
                     : "does not lie below the --asset-root, " + context_.asset_root.string();
  }
  return link;
}

}  // namespace raykiln
