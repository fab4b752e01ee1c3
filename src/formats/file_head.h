// The start of a file, by which its format is recognised where its name does not tell.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

struct FileHead {
  struct Row {
    std::string text;
    uint64_t line = 0;
  };

  explicit FileHead(const std::filesystem::path& file);

  // Without the blanks around it; empty if there is none.
  std::string_view first_row() const;

  std::filesystem::path path;
  std::string bytes;      // up to 64 KiB, out of any gzip; none of a pipe, which could not be read again
  std::vector<Row> rows;  // the same as lines of text, without those that are blank or begin with #
};

}  // namespace raykiln
