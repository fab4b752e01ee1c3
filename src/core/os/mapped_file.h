// A file of any size that is read in place, while only a bounded part of it stays in memory.
#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <mutex>
#include <string_view>
#include <vector>

namespace raykiln {

class MappedFile {
 public:
  static constexpr size_t most_resident_bytes = 192 << 20;

  // Throws an input error that names the file and the cause.
  explicit MappedFile(const std::filesystem::path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return bytes_; }

  // Announces a read, for which the pages that were announced longest ago may be given back. They stay readable.
  // Several threads may call it at once.
  void will_read(std::string_view part) const;

 private:
  std::string_view bytes_;
  mutable std::vector<std::atomic<bool>> is_resident_;  // by piece
  mutable std::deque<size_t> resident_;                 // oldest first
  mutable std::mutex mutex_;
};

}  // namespace raykiln
