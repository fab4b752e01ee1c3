#include "core/os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <mutex>

#include "core/error.h"
#include "core/os/posix/descriptor.h"
#include "core/os/temporaries.h"
#include "core/os/write_target.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

void write_all(const Descriptor& file, std::string_view bytes, const fs::path& shown_path) {
  if (file.number() < 0) throw write_failure(shown_path, errno);
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw write_failure(shown_path, errno);
    if (count > 0) bytes.remove_prefix(count);
  }
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// A new file in the target's folder, removed again unless it is committed. Where the file system allows, it has no name
// until it is whole, so that not even SIGKILL leaves one behind.
class PendingFile {
 public:
  explicit PendingFile(const fs::path& path)
      : shown_path_(path), target_(prepare_target(path)), temporary_(temporary_beside(target_)) {
    if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) throw write_failure(path, errno);
#ifdef O_TMPFILE
    file_.emplace(target_.parent_path(), O_WRONLY | O_TMPFILE);
    is_nameless_ = file_->number() >= 0 && access(link_to_open_file().c_str(), F_OK) == 0;
    if (is_nameless_) return;
#endif
    const std::lock_guard lock(temporaries_mutex);
    file_.emplace(temporary_, O_WRONLY | O_CREAT | O_EXCL);
    if (file_->number() < 0) throw write_failure(shown_path_, errno);
    temporaries.insert(temporary_);
  }
  ~PendingFile() { remove_temporary(temporary_); }
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void commit(std::string_view bytes) {
    write_all(*file_, bytes, shown_path_);
    if (fsync(file_->number()) != 0) throw write_failure(shown_path_, errno);
    const std::lock_guard lock(temporaries_mutex);
    const bool has_name = !is_nameless_ || linkat(AT_FDCWD, link_to_open_file().c_str(), AT_FDCWD, temporary_.c_str(),
                                                  AT_SYMLINK_FOLLOW) == 0;
    if (has_name && rename(temporary_.c_str(), target_.c_str()) == 0) return;
    const int cause = errno;
    unlink(temporary_.c_str());
    throw write_failure(shown_path_, cause);
  }

 private:
  std::string link_to_open_file() const { return concat("/proc/self/fd/", file_->number()); }

  fs::path shown_path_, target_, temporary_;
  std::optional<Descriptor> file_;
  bool is_nameless_ = false;
};

}  // namespace

std::string read_file(const fs::path& path, uint64_t pipe_limit) {
  const auto failure = [&] { return input_error("cannot read ", path.string(), ": ", std::strerror(errno)); };
  const Descriptor file(path, O_RDONLY);
  if (file.number() < 0) throw failure();
  std::error_code no_size;
  const fs::file_status status = fs::status(path, no_size);
  if (fs::is_block_file(status) || (fs::is_character_file(status) && isatty(file.number()) == 0))
    throw input_error("cannot read ", path.string(), ": it is a device");
  std::string bytes;
  if (const auto size = fs::file_size(path, no_size); !no_size) bytes.reserve(size);
  char block[1 << 16];
  while (const ssize_t count = read(file.number(), block, sizeof block)) {
    if (count < 0 && errno != EINTR) throw failure();
    if (count < 0) continue;
    if (!fs::is_regular_file(status) && bytes.size() + count > pipe_limit)
      throw input_error(path.string(), " brings more than the limit of ", format_bytes(pipe_limit), " for a pipe");
    bytes.append(block, count);
  }
  return bytes;
}

std::optional<FileId> file_id(const fs::path& path) {
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0 || stat(destination_of(path).c_str(), &status) == 0;
  if (!exists || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const PendingFile trial(path);
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  if (is_stream(path))
    write_all(Descriptor(path, O_WRONLY), bytes, path);
  else
    PendingFile(path).commit(bytes);
}

}  // namespace raykiln
