#include "core/os/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/error.h"

namespace raykiln {

ScratchFile::ScratchFile(std::string purpose) : purpose_(std::move(purpose)) {
  std::error_code failure;
  std::string name = (std::filesystem::temp_directory_path(failure) / "raykiln-XXXXXX").string();
  if (failure) fail(failure.value());
  file_ = mkostemp(name.data(), O_CLOEXEC);
  if (file_ < 0) fail(errno);
  unlink(name.c_str());
}

ScratchFile::~ScratchFile() { close(file_); }

void ScratchFile::fail(int cause) const {
  throw output_error("cannot keep ", purpose_, " in a temporary file: ", std::strerror(cause),
                     "; set TMPDIR to a folder with room");
}

void ScratchFile::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail(errno);
    if (count > 0) bytes = bytes.subspan(count);
  }
}

void ScratchFile::read(uint64_t offset, std::span<std::byte> bytes) const {
  const ssize_t count = pread(file_, bytes.data(), bytes.size(), off_t(offset));
  if (count != std::ssize(bytes)) fail(count < 0 ? errno : EIO);
}

}  // namespace raykiln
