// A file as chemfiles wants it: not gzipped, and if it is text, in UTF-8 with plain line ends.
#pragma once

#include <filesystem>

#include "formats/particles/chemfiles/chemfiles.h"
#include "formats/particles/chemfiles/lammps_data.h"

namespace raykiln {

// A file that is not gzipped is taken as it is if it is binary and needs no mending, or a large text other than LAMMPS
// data. Others are copied, for as long as this lives.
class PlainFile {
 public:
  PlainFile(const std::filesystem::path& path, ChemfilesFormat format, bool is_text);
  ~PlainFile();
  PlainFile(const PlainFile&) = delete;
  PlainFile& operator=(const PlainFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  const LammpsExtras& extras() const { return extras_; }

 private:
  void copy(const std::filesystem::path& from, ChemfilesFormat format, bool is_text);

  std::filesystem::path path_;
  bool is_copy_ = false;
  LammpsExtras extras_;
};

}  // namespace raykiln
