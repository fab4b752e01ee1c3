#include "core/os/file_lock.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <optional>

#include "core/error.h"
#include "core/os/files.h"
#include "core/os/posix/descriptor.h"
#include "core/os/temporaries.h"
#include "core/os/write_target.h"

namespace raykiln {

namespace fs = std::filesystem;

class FileLock::Held {
 public:
  explicit Held(const fs::path& guarded) : guarded_(guarded) {
    check_writable(guarded);
    path_ = lock_beside(destination_of(guarded));
    const std::lock_guard lock(temporaries_mutex);
    constexpr int most_tries = 100;
    for (int tries = 1; !try_to_take(); tries++)
      if (tries == most_tries) throw in_use(guarded_);
    temporaries.insert(path_);
  }
  ~Held() { remove_temporary(path_); }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;

 private:
  // False if the last holder removed the hidden file just as this was taking it over.
  bool try_to_take() {
    // NFS locks only what is open for writing.
    const bool is_new = file_.emplace(path_, O_RDWR | O_CREAT | O_EXCL).number() >= 0;
    if (!is_new && errno == EEXIST) file_.emplace(path_, O_RDWR | O_NOFOLLOW);
    if (file_->number() < 0) {
      if (errno == ENOENT || errno == ESTALE) return false;
      throw output_error("cannot lock ", guarded_.string(), " by ", path_.string(), ": ", std::strerror(errno));
    }
    if (flock(file_->number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) throw in_use(guarded_);
      if (is_new) return true;
      throw input_error(guarded_.string(),
                        " may be in use by another job, and its file system has no locks to tell by; ",
                        "if no job is using it, remove ", path_.string());
    }
    struct stat opened {};
    return fstat(file_->number(), &opened) == 0 && file_id(path_) == FileId{opened.st_dev, opened.st_ino};
  }

  fs::path guarded_, path_;
  std::optional<Descriptor> file_;
};

FileLock::FileLock(const fs::path& guarded) {
  std::error_code absent;
  // A pipe or a device such as /dev/null keeps nothing.
  if (!fs::is_other(guarded, absent)) held_ = std::make_unique<Held>(guarded);
}

FileLock::~FileLock() = default;

}  // namespace raykiln
