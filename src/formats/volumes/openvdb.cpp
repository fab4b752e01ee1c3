// OpenVDB files, through the program of openvdb/main.cpp.
#include <cstring>

#include "core/os/child_program.h"
#include "core/os/folders.h"
#include "formats/text/text_encoding.h"
#include "formats/volumes/openvdb/records.h"
#include "formats/volumes/readers.h"
#include "formats/volumes/sparse_tree.h"
#include "formats/volumes/stored_bytes.h"

namespace raykiln {
namespace {

constexpr std::string_view openvdb_magic(" BDV\0\0\0\0", 8);

std::filesystem::path openvdb_program(const std::string& name) {
  if (const auto program = find_helper("raykiln-openvdb")) return *program;
  throw input_error(name,
                    ": this raykiln was built without OpenVDB, or has lost libexec/raykiln/raykiln-openvdb; "
                    "install libopenvdb-dev and libboost-dev, and build with -DRAYKILN_WITH_OPENVDB=ON");
}

TreeHeading heading_from(std::string_view bytes) {
  vdb::GridHeading heading;
  std::memcpy(&heading, bytes.data(), sizeof heading);
  const auto [x, y, z] = heading.background;
  return {std::string(bytes.substr(sizeof heading)),
          heading.channels == 1 ? 1u : 3u,
          heading.is_level_set != 0,
          {x, y, z},
          from_column_major(heading.from_indices)};
}

}  // namespace

bool looks_like_openvdb(const FileHead& head) { return head.bytes.starts_with(openvdb_magic); }

VolumeFrame read_openvdb(const std::filesystem::path& path, const ReadContext& context) {
  const std::string name = path.string();
  if (header_bytes(path, openvdb_magic.size()) != openvdb_magic)
    throw input_error(name, ": it does not begin as an OpenVDB file does");
  ChildProgram program(openvdb_program(name), {name});

  SparseFrame frame(path);
  SparseTree* tree = nullptr;
  std::array<float, 3 * leaf_samples> floats{};
  const std::span room = std::as_writable_bytes(std::span(floats));
  for (vdb::Record record{}; program.read(std::as_writable_bytes(std::span(&record, 1))) &&
                             record.size <= room.size() && program.read(room.first(record.size));) {
    const std::string_view bytes(reinterpret_cast<const char*>(room.data()), record.size);
    const Cell first{record.first[0], record.first[1], record.first[2]};
    using enum vdb::RecordKind;
    if (record.kind == end) return frame.finish(context.warn);
    if (record.kind == failure) throw input_error(name, ": ", printable_utf8(bytes));
    if (record.kind == grid && bytes.size() >= sizeof(vdb::GridHeading))
      tree = &frame.add_tree(heading_from(bytes));
    else if (record.kind == leaf && tree != nullptr)
      tree->add_leaf(first, floats);
    else if (record.kind == tile && tree != nullptr)
      tree->add_tile(first, record.side, {floats[0], floats[1], floats[2]});
    else
      frame.pass_over(std::string(bytes), record.kind == frustum_grid ? "its cells fill a frustum" : holds_no_numbers);
  }
  throw input_error(name, ": it is damaged: OpenVDB broke down while reading it");
}

}  // namespace raykiln
