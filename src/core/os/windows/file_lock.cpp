#include "core/os/file_lock.h"
#include "core/os/files.h"
#include "core/os/windows/handle.h"
#include "core/os/write_target.h"

namespace raykiln {

// Nobody else can open the hidden file, and it goes with its last handle.
class FileLock::Held {
 public:
  explicit Held(const std::filesystem::path& guarded) {
    check_writable(guarded);
    const std::filesystem::path path = lock_beside(destination_of(guarded));
    file_ = owned(CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (file_) return;
    const std::error_code cause = last_error();
    if (cause.value() == ERROR_SHARING_VIOLATION) throw in_use(guarded);
    throw output_error("cannot lock ", guarded.string(), " by ", path.string(), ": ", cause.message());
  }

 private:
  Handle file_ = owned(nullptr);
};

FileLock::FileLock(const std::filesystem::path& guarded) : held_(std::make_unique<Held>(guarded)) {}

FileLock::~FileLock() = default;

}  // namespace raykiln
