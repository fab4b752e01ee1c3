#include "core/os/scratch_file.h"
#include "core/os/windows/handle.h"
#include "core/os/write_target.h"

namespace raykiln {

ScratchFile::ScratchFile(std::string purpose) : purpose_(std::move(purpose)) {
  std::error_code ignored;
  const std::filesystem::path path = temporary_beside(std::filesystem::temp_directory_path(ignored) / "");
  file_ = open_file(path, GENERIC_READ | FILE_APPEND_DATA | DELETE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE).release();
  if (file_ == nullptr) fail(last_error().value());
}

ScratchFile::~ScratchFile() { CloseHandle(file_); }

void ScratchFile::fail(int cause) const {
  throw output_error("cannot keep ", purpose_, " in a temporary file: ", std::system_category().message(cause),
                     "; set TMP to a folder with room");
}

void ScratchFile::append(std::span<const std::byte> bytes) {
  if (!write_all(file_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) fail(last_error().value());
}

void ScratchFile::read(uint64_t offset, std::span<std::byte> bytes) const {
  OVERLAPPED place{};
  place.Offset = DWORD(offset), place.OffsetHigh = DWORD(offset >> 32);
  DWORD count = 0;
  if (!ReadFile(file_, bytes.data(), DWORD(bytes.size()), &count, &place)) fail(last_error().value());
  if (count != bytes.size()) fail(ERROR_HANDLE_EOF);
}

}  // namespace raykiln
