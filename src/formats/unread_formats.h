// Formats that raykiln knows but does not read, so that it can say what a file is and what to do with it.
#pragma once

#include <filesystem>
#include <string_view>

namespace raykiln {

struct UnreadFormat {
  std::string_view description;  // as in "it is an FBX model"
  std::string_view advice;
  std::string_view names;  // in lower case, between blanks: extensions with their dot, or whole file names
  std::string_view magic;  // bytes that tell it whatever its name
  size_t magic_offset = 0;
};

// Both are null where there is none.
const UnreadFormat* unread_format_by_magic(std::string_view head);
const UnreadFormat* unread_format_by_name(const std::filesystem::path& path);

}  // namespace raykiln
