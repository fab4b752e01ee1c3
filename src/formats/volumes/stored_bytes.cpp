#include "formats/volumes/stored_bytes.h"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "core/error.h"
#include "formats/input.h"
#include "formats/volumes/grid_limits.h"

namespace raykiln {
namespace {

bool is_gzipped(const StoredBytes& bytes) { return bytes.read(0, 3) == "\x1F\x8B\x08"; }

enum class Inflating { goes_on, ended, cut_off };

// Fills `room`, or shortens it to what there is. It looks a little further, so that a checksum which follows is
// checked.
Inflating inflate_into(const std::string& name, const StoredBytes& packed, std::span<char>& room) {
  constexpr int any_header = MAX_WBITS + 32;
  constexpr size_t step = 1 << 20;
  z_stream stream{};
  if (inflateInit2(&stream, any_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

  char spare = 0;
  for (size_t taken = 0, filled = 0;;) {
    const std::string_view in = packed.read(taken, step);
    const bool is_full = filled == room.size();
    const std::span out = is_full ? std::span(&spare, 1) : room.subspan(filled, std::min(step, room.size() - filled));
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream.avail_in = uInt(in.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = uInt(out.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      throw input_error(name, ": the compressed data is damaged");
    if (is_full && stream.avail_out == 0) return Inflating::goes_on;
    taken += in.size() - stream.avail_in, filled += out.size() - stream.avail_out;
    if (status == Z_OK) continue;
    // Streams may be joined end to end.
    if (status == Z_BUF_ERROR || !is_gzipped(packed.from(taken))) {
      room = room.first(filled);
      return status == Z_BUF_ERROR ? Inflating::cut_off : Inflating::ended;
    }
    inflateReset(&stream);
  }
}

}  // namespace

StoredBytes::StoredBytes(const std::filesystem::path& path) {
  const auto file = std::make_shared<const MappedFile>(path);
  bytes_ = file->bytes(), owner_ = file, file_ = file.get();
}

StoredBytes StoredBytes::from(uint64_t offset) const {
  StoredBytes rest = *this;
  rest.bytes_.remove_prefix(std::min<uint64_t>(offset, size()));
  return rest;
}

void require_bytes(const std::string& name, const StoredBytes& bytes, uint64_t count) {
  if (bytes.size() < count)
    throw input_error(name, ": it is cut off: its header calls for ", count, " bytes, and there are ", bytes.size());
}

void check_held_bytes(const std::string& name, uint64_t count) {
  if (count > grid_limits::held_bytes)
    throw input_error(name, ": its samples would take ", format_bytes(count), " of memory, more than the limit of ",
                      format_bytes(grid_limits::held_bytes),
                      "; an uncompressed NRRD, NIfTI, MRC or Mitsuba file is read in place, and may be larger");
}

StoredBytes inflated_bytes(const std::string& name, const StoredBytes& packed, uint64_t count) {
  if (count / grid_limits::deflate_ratio > packed.size())
    throw input_error(name, ": it is cut off: its header calls for ", count, " bytes, which ", packed.size(),
                      " compressed ones cannot hold");
  check_held_bytes(name, count);
  // Not cleared, so it takes memory only as it is filled.
  const std::shared_ptr<char[]> held(new char[count]);
  std::span room(held.get(), count);
  if (inflate_into(name, packed, room) == Inflating::cut_off)
    throw input_error(name, ": the compressed data is cut off");
  StoredBytes bytes({room.data(), room.size()}, held);
  require_bytes(name, bytes, count);
  return bytes;
}

StoredBytes file_bytes(const std::filesystem::path& path, uint64_t count) {
  StoredBytes file(path);
  // Bare samples may begin as gzip does by chance.
  if (is_gzipped(file) && (file.size() != count || extension_of(path) == ".gz"))
    return inflated_bytes(path.string(), file, count);
  require_bytes(path.string(), file, count);
  return file;
}

StoredBytes whole_file_bytes(const std::filesystem::path& path) {
  const StoredBytes file(path);
  return is_gzipped(file) ? StoredBytes::holding(read_input(path, grid_limits::held_bytes)) : file;
}

std::string header_bytes(const std::filesystem::path& path, size_t count) {
  const StoredBytes file(path);
  if (!is_gzipped(file)) return std::string(file.read(0, count));
  std::string bytes(count, '\0');
  std::span room(bytes);
  inflate_into(path.string(), file, room);
  bytes.resize(room.size());
  return bytes;
}

}  // namespace raykiln
