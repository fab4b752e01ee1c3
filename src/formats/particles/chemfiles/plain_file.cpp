#include "formats/particles/chemfiles/plain_file.h"

#include <array>
#include <atomic>
#include <fstream>

#include "core/os/folders.h"
#include "formats/text/line_stream.h"

namespace raykiln {
namespace {

constexpr uint64_t largest_copied_text = 256 << 20;

std::string dcd_cell_record(const std::array<double, 6>& numbers) {
  const std::string length{char(sizeof numbers), 0, 0, 0};
  return length + std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers) + length;
}

// MDAnalysis writes no cell as one with angles of 0 degrees, which chemfiles refuses.
std::string folded_dcd_cell() { return dcd_cell_record({0, 1, 0, 1, 1, 0}); }

bool has_folded_cells(const std::filesystem::path& dcd) {
  std::string head;
  ByteStream(dcd).append_to(head, 1 << 12);
  return head.find(folded_dcd_cell()) != std::string::npos;
}

void copy_binary(const std::filesystem::path& from, ChemfilesFormat format, std::ostream& out) {
  const std::string folded = folded_dcd_cell();
  ByteStream bytes(from);
  std::string piece;
  while (bytes.append_to(piece, 1 << 20) > 0) {
    if (format == ChemfilesFormat::dcd) piece = replace_all(piece, folded, dcd_cell_record({}));
    // The end may be the start of a record.
    const size_t settled = piece.size() - std::min(piece.size(), folded.size());
    out << std::string_view(piece).substr(0, settled);
    piece.erase(0, settled);
  }
  out << piece;
}

}  // namespace

PlainFile::PlainFile(const std::filesystem::path& path, ChemfilesFormat format, bool is_text) : path_(path) {
  std::error_code failure;
  const uint64_t bound = ByteStream(path).size_bound();
  const bool is_plain =
      bound == std::filesystem::file_size(path, failure) && !(format == ChemfilesFormat::dcd && has_folded_cells(path));
  if (is_plain && (!is_text || (bound > largest_copied_text && format != ChemfilesFormat::lammps_data))) return;
  if (scratch_folder().empty())
    throw output_error("there is no temporary folder for a plain copy of ", path.string(), "; set TMPDIR");
  static std::atomic<uint64_t> copies;
  path_ = scratch_folder() / concat("plain-", copies++), is_copy_ = true;
  copy(path, format, is_text);
}

PlainFile::~PlainFile() {
  if (std::error_code failure; is_copy_) std::filesystem::remove(path_, failure);
}

void PlainFile::copy(const std::filesystem::path& from, ChemfilesFormat format, bool is_text) {
  std::ofstream out(path_, std::ios::binary);
  if (format == ChemfilesFormat::lammps_data) {
    extras_ = copy_lammps_data(from, out);
  } else if (is_text) {
    for (LineStream lines(from); lines.has_line(); lines.advance()) {
      if (format == ChemfilesFormat::sdf && lines.line().text.starts_with("M  V30 "))
        throw lines.error("only V2000 files are read, and this is V3000; convert it, as Open Babel and RDKit can");
      out << lines.line().text << '\n';
    }
  } else {
    copy_binary(from, format, out);
  }
  if (!out.flush())
    throw output_error("cannot write a plain copy of ", from.string(), " to ", path_.string(), "; set TMPDIR");
}

}  // namespace raykiln
