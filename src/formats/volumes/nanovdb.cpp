// NanoVDB files: segments, each with a header, notes on its grids, and the grids. Some are bare grids instead.
#include <blosc.h>
#include <nanovdb/util/IO.h>

#include "core/os/shared_library.h"
#include "formats/scalars.h"
#include "formats/volumes/grid_limits.h"
#include "formats/volumes/nanovdb_tree.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

// Takes bytes from the front of a file.
class NanoInput {
 public:
  NanoInput(std::string name, StoredBytes bytes) : name_(std::move(name)), rest_(std::move(bytes)) {}

  const std::string& name() const { return name_; }
  const StoredBytes& rest() const { return rest_; }

  // The result starts at the bytes that are taken, and runs on to the end of the file.
  StoredBytes take(uint64_t count) {
    require_bytes(name_, rest_, count);
    return std::exchange(rest_, rest_.from(count));
  }

  template <class Record>
  Record take() {
    return load<Record>(take(sizeof(Record)).read(0, sizeof(Record)).data(), std::endian::native);
  }

 private:
  std::string name_;
  StoredBytes rest_;
};

// Loaded on first use, since linking Blosc and its four codecs would slow every start.
struct Blosc {
  Blosc() {
    library.bind(validate, "blosc_cbuffer_validate");
    library.bind(decompress, "blosc_decompress_ctx");
  }

  SharedLibrary library{library_file_name("blosc", "1")};
  decltype(blosc_cbuffer_validate)* validate = nullptr;
  decltype(blosc_decompress_ctx)* decompress = nullptr;
};

StoredBytes blosc_chunks(NanoInput& input, uint64_t size) {
  static const Blosc blosc;
  if (!blosc.library)
    throw input_error(input.name(), ": it is compressed with Blosc; install libblosc1 (", blosc.library.failure(), ")");
  if (size / grid_limits::deflate_ratio > input.rest().size())
    throw input_error(input.name(), ": it is cut off: it is too short for a grid of ", size, " bytes");
  check_held_bytes(input.name(), size);
  const std::shared_ptr<char[]> held(new char[size]);
  for (uint64_t filled = 0; filled < size;) {
    const auto packed_size = input.take<uint64_t>();
    const std::string_view packed = input.take(packed_size).read(0, packed_size);
    size_t count = 0;
    if (blosc.validate(packed.data(), packed.size(), &count) != 0 || count == 0 || count > size - filled ||
        blosc.decompress(packed.data(), held.get() + filled, count, 1) != int(count))
      throw input_error(input.name(), ": the compressed data is damaged");
    filled += count;
  }
  return {{held.get(), size}, held};
}

StoredBytes unpacked_grid(NanoInput& input, nanovdb::io::Codec codec, uint64_t size) {
  switch (codec) {
    case nanovdb::io::Codec::NONE: return input.take(size);
    case nanovdb::io::Codec::ZIP: return inflated_bytes(input.name(), input.take(input.take<uint64_t>()), size);
    case nanovdb::io::Codec::BLOSC: return blosc_chunks(input, size);
    default: throw input_error(input.name(), ": its codec, ", int(codec), ", is not known");
  }
}

// The same in all versions, though the library has renamed them.
struct NanoSegment {
  uint64_t magic;
  nanovdb::Version version;
  uint16_t grid_count;
  nanovdb::io::Codec codec;
};
constexpr size_t nano_notes_bytes = 176, nano_name_size_offset = 136;

void read_nano_segment(NanoInput& input, SparseFrame& frame) {
  const auto segment = input.take<NanoSegment>();
  if (segment.version.getMajor() != NANOVDB_MAJOR_VERSION_NUMBER)
    throw input_error(input.name(), ": it is of NanoVDB's version ", segment.version.getMajor(), ", and only ",
                      NANOVDB_MAJOR_VERSION_NUMBER, " is read; convert it again from its OpenVDB file");
  std::vector<std::pair<std::string, uint64_t>> grids;
  for (uint32_t i = 0; i < segment.grid_count; i++) {
    const char* notes = input.take(nano_notes_bytes).read(0, nano_notes_bytes).data();
    const auto name_size = load<uint32_t>(notes + nano_name_size_offset);
    const std::string_view name = input.take(name_size).read(0, std::min(name_size, 1024u));
    grids.emplace_back(name.substr(0, name.find('\0')), load<uint64_t>(notes));
  }
  for (const auto& [name, size] : grids)
    read_nanovdb_tree(input.name(), unpacked_grid(input, segment.codec, size), name, frame);
}

// "NanoVDB1" begins a bare grid. Older files have "NanoVDB0" for both kinds, so the place of the version tells: byte 8
// in a segment, and byte 16 in a grid.
bool is_bare_grid(std::string_view head) {
  const auto is_version = [&](size_t at) { return load<uint32_t>(&head[at]) >> 21 == NANOVDB_MAJOR_VERSION_NUMBER; };
  return head[7] == '1' || (head[7] == '0' && !is_version(8) && is_version(16));
}

}  // namespace

VolumeFrame read_nanovdb(const std::filesystem::path& path, const ReadContext& context) {
  NanoInput input(path.string(), whole_file_bytes(path));
  if (input.rest().read(0, 7) != "NanoVDB")
    throw input_error(input.name(), ": it does not begin as a NanoVDB file does");
  SparseFrame frame(path);
  while (input.rest().read(0, 7) == "NanoVDB") {
    constexpr size_t telling_bytes = 20;
    require_bytes(input.name(), input.rest(), telling_bytes);
    if (is_bare_grid(input.rest().read(0, telling_bytes)))
      input.take(read_nanovdb_tree(input.name(), input.rest(), "", frame));
    else
      read_nano_segment(input, frame);
  }
  return frame.finish(context.warn);
}

}  // namespace raykiln
