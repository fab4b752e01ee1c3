// The bytes of a file, decompressed on the way if it is gzipped.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

struct gzFile_s;

namespace raykiln {

class ByteStream {
 public:
  explicit ByteStream(const std::filesystem::path& path);

  // Appends `count` bytes, or fewer at the end of the file, and says how many.
  size_t append_to(std::string& bytes, size_t count);
  void seek(uint64_t offset);

  const std::string& path() const { return path_; }
  // What the file can yield at most, known without reading it.
  uint64_t size_bound() const { return size_bound_; }
  // Whether reading has met a gzip stream that stops before its end.
  bool is_cut_off() const { return is_cut_off_; }

 private:
  std::string path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  uint64_t size_bound_ = 0;
  bool is_cut_off_ = false;
};

}  // namespace raykiln
