// Finding the files that a model names: buffers, material libraries and textures.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/read_context.h"

namespace raykiln {

// Whether it is a pipe, a device or a socket, or has no size, as the files of /proc that pass for regular.
bool may_block(const std::filesystem::path& path);

// Whether the file is in the folder, or in one within it, once the symbolic links of both are resolved.
bool lies_below(const std::filesystem::path& file, const std::filesystem::path& folder);

struct Link {
  std::optional<std::filesystem::path> file;
  bool exists = false;                  // the name leads to a file, though perhaps one that is refused
  std::string fault = "was not found";  // why there is no file to read, to follow its name in a message
};

// A model may come from anyone, and what it links to ends up in the picture. So its links are followed only within its
// own folder and the folders beside it, or only below the context's asset root.
class LinkFinder {
 public:
  LinkFinder(const std::filesystem::path& model, ReadContext context);

  // Looks for `name` from the folder of `referrer`, which is the model or a file that it links to. Names come from
  // other machines, so backslashes, the wrong case and a missing ".gz" are forgiven, and a path that leads nowhere is
  // tried as a bare name beside `referrer`. Only regular files with content are found, never a pipe or a device.
  // Each file that the name leads to is noted as an input, even if it is refused.
  Link find(const std::filesystem::path& referrer, std::string_view name) const;

 private:
  bool may_read(const std::filesystem::path& file) const;
  std::filesystem::path child_in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) const;

  std::filesystem::path folder_;
  ReadContext context_;
  // The names in each folder by their lower case, so that many broken links do not list it many times.
  mutable std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

}  // namespace raykiln
