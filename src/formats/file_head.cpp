#include "formats/file_head.h"

#include <zlib.h>

#include <memory>

#include "core/text.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// What is wrong with a file is for its reader to report.
std::string first_bytes(const std::filesystem::path& path) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(path, failure)) return {};
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rbe"), gzclose);
  std::string bytes(1 << 16, '\0');
  bytes.resize(gzfread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

}  // namespace

FileHead::FileHead(const std::filesystem::path& file) : path(file), bytes(first_bytes(file)) {
  std::string text = bytes;
  TextDecoder().decode(text, 0);
  uint64_t number = 0;
  for (const std::string_view line : split(text, '\n'))
    if (number++; !trim(line).empty() && !line.starts_with('#')) rows.push_back({std::string(line), number});
}

std::string_view FileHead::first_row() const { return rows.empty() ? std::string_view() : trim(rows[0].text); }

}  // namespace raykiln
