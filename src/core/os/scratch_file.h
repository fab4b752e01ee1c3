// A file without a name in the temporary folder, for what is too large to keep in memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace raykiln {

class ScratchFile {
 public:
  // `purpose` names it in errors, which are output errors.
  explicit ScratchFile(std::string purpose);
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  void append(std::span<const std::byte> bytes);
  // Several threads may read at once.
  void read(uint64_t offset, std::span<std::byte> bytes) const;

 private:
  [[noreturn]] void fail(int cause) const;

  std::string purpose_;
#ifdef _WIN32
  void* file_ = nullptr;
#else
  int file_ = -1;
#endif
};

}  // namespace raykiln
