// Keeps two processes from working on one file.
#pragma once

#include <filesystem>
#include <memory>

namespace raykiln {

// The lock is the system's, so it ends with its process. It lies on a hidden file beside the guarded one, which may
// thus be replaced at will. Where a file system has no locks, that hidden file itself is the lock.
class FileLock {
 public:
  // Creates the missing folders. Throws an input error if another holds the lock, and an output error if it cannot be
  // made.
  explicit FileLock(const std::filesystem::path& guarded);
  ~FileLock();

 private:
  class Held;
  std::unique_ptr<Held> held_;
};

}  // namespace raykiln
