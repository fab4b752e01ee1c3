#include "formats/input.h"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

#include "core/error.h"
#include "formats/file_limits.h"

namespace raykiln {
namespace {

constexpr unsigned block_bytes = 1 << 16;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B\x08"); }

std::string inflated(const std::string& name, std::string_view packed, uint64_t limit) {
  limit = std::min(limit, file_limits::gzip_free_bytes + file_limits::gzip_ratio * packed.size());
  constexpr int gzip_window = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

  std::string bytes;
  for (char block[block_bytes];;) {
    const auto offered = unsigned(std::min<size_t>(packed.size(), block_bytes));
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block);
    stream.avail_out = block_bytes;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw input_error(name, ": the gzip stream is ", status == Z_BUF_ERROR ? "cut off" : "damaged");
    packed.remove_prefix(offered - stream.avail_in);
    const size_t count = block_bytes - stream.avail_out;
    if (bytes.size() + count > limit)
      throw input_error(name, ": it expands to more than ", format_bytes(limit),
                        ", which is the limit for this gzip stream; if that is as it should be, unpack it first");
    bytes.append(block, count);
    if (status == Z_OK) continue;
    // Streams may be joined end to end, and padded after the last.
    if (!packed.starts_with('\x1F')) return bytes;
    inflateReset(&stream);
  }
}

}  // namespace

std::string read_input(const std::filesystem::path& path, uint64_t limit) {
  std::string bytes = read_file(path, limit);
  if (is_gzip(bytes)) return inflated(path.string(), bytes, limit);
  return bytes;
}

std::string extension_within_gzip(const std::filesystem::path& path) {
  return extension_of(extension_of(path) == ".gz" ? path.stem() : path);
}

bool has_extension_among(const std::filesystem::path& path, std::string_view extensions) {
  const std::string extension = extension_within_gzip(path);
  return !extension.empty() && std::ranges::count(split(extensions, ' '), extension) > 0;
}

}  // namespace raykiln
