#include "formats/particles/chemfiles/plain_file.h"

#include <atomic>
#include <fstream>

#include "core/os/folders.h"
#include "formats/text/line_stream.h"

namespace raykiln {
namespace {

constexpr uint64_t largest_copied_text = 256 << 20;

}  // namespace

PlainFile::PlainFile(const std::filesystem::path& path, ChemfilesFormat format, bool is_text) : path_(path) {
  std::error_code failure;
  const uint64_t bound = ByteStream(path).size_bound();
  const bool is_plain = bound == std::filesystem::file_size(path, failure);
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
    ByteStream bytes(from);
    for (std::string piece; bytes.append_to(piece, 1 << 20) > 0; piece.clear()) out << piece;
  }
  if (!out.flush())
    throw output_error("cannot write a plain copy of ", from.string(), " to ", path_.string(), "; set TMPDIR");
}

}  // namespace raykiln
