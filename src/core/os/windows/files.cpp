#include "core/os/files.h"
#include "core/os/temporaries.h"
#include "core/os/windows/handle.h"
#include "core/os/write_target.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

Error last_write_failure(const fs::path& path) {
  const std::error_code cause = last_error();
  return output_error("cannot write ", path.string(), ": ", cause.message());
}

// NUL, a console or a pipe; null for anything else.
Handle open_stream(const fs::path& path) {
  Handle file = open_file(path, GENERIC_WRITE);
  return file && GetFileType(file.get()) != FILE_TYPE_DISK ? std::move(file) : owned(nullptr);
}

// A new file in the target's folder, removed again unless it is committed.
class PendingFile {
 public:
  explicit PendingFile(const fs::path& path)
      : shown_path_(path), target_(prepare_target(path)), temporary_(temporary_beside(target_)) {
    const DWORD attributes = GetFileAttributesW(target_.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
      throw write_failure(path, EACCES);
    const std::lock_guard lock(temporaries_mutex);
    file_ = open_file(temporary_, GENERIC_WRITE, CREATE_NEW);
    if (!file_) throw last_write_failure(path);
    temporaries.insert(temporary_);
  }
  ~PendingFile() {
    file_.reset();
    remove_temporary(temporary_);
  }

  void commit(std::string_view bytes) {
    if (!write_all(file_.get(), bytes) || !FlushFileBuffers(file_.get())) throw last_write_failure(shown_path_);
    file_.reset();
    // A virus scanner or a viewer may hold either file for a moment.
    constexpr int most_tries = 40, milliseconds_between = 50;
    for (int tries = 1;
         !MoveFileExW(temporary_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
      if (tries == most_tries) throw last_write_failure(shown_path_);
      Sleep(milliseconds_between);
    }
  }

 private:
  fs::path shown_path_, target_, temporary_;
  Handle file_ = owned(nullptr);
};

}  // namespace

std::string read_file(const fs::path& path, uint64_t pipe_limit) {
  const auto failure = [&](std::error_code cause) {
    return input_error("cannot read ", path.string(), ": ", cause.message());
  };
  const Handle file = open_file(path, GENERIC_READ);
  if (!file) throw failure(last_error());
  const bool is_regular = GetFileType(file.get()) == FILE_TYPE_DISK;
  std::string bytes;
  if (LARGE_INTEGER size; is_regular && GetFileSizeEx(file.get(), &size)) bytes.reserve(size.QuadPart);
  char block[1 << 16];
  for (DWORD count = 1; count > 0; bytes.append(block, count)) {
    if (!ReadFile(file.get(), block, sizeof block, &count, nullptr) && GetLastError() != ERROR_BROKEN_PIPE)
      throw failure(last_error());
    if (!is_regular && bytes.size() + count > pipe_limit)
      throw input_error(path.string(), " brings more than the limit of ", format_bytes(pipe_limit), " for a pipe");
  }
  return bytes;
}

std::optional<FileId> file_id(const fs::path& path) {
  const Handle file = open_file(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION info;
  if (!file || GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &info))
    return std::nullopt;
  return FileId{info.dwVolumeSerialNumber, uint64_t(info.nFileIndexHigh) << 32 | info.nFileIndexLow};
}

void check_writable(const fs::path& path) {
  if (open_stream(path)) return;
  const PendingFile trial(path);
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  if (const Handle stream = open_stream(path); !stream)
    PendingFile(path).commit(bytes);
  else if (!write_all(stream.get(), bytes))
    throw last_write_failure(path);
}

}  // namespace raykiln
