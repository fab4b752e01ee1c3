#include "core/os/mapped_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/error.h"
#include "core/integers.h"
#include "core/os/descriptor.h"

namespace raykiln {
namespace {

// The most that the system maps for one page that is touched.
constexpr size_t mapped_piece_bytes = 2 << 20;

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
  const auto failure = [&](const char* cause) { return input_error("cannot read ", path.string(), ": ", cause); };
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) throw failure(std::strerror(errno));
  if (!S_ISREG(status.st_mode)) throw failure("it is not a regular file");
  const auto size = size_t(status.st_size);
  if (size == 0) return;
  is_resident_ = std::vector<std::atomic<bool>>(divide_up(size, mapped_piece_bytes));
  const void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
  if (start == MAP_FAILED) throw failure(std::strerror(errno));
  bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void MappedFile::will_read(std::string_view part) const {
  const auto offset = size_t(part.data() - bytes_.data());
  for (size_t piece = offset / mapped_piece_bytes; piece * mapped_piece_bytes < offset + part.size(); piece++) {
    if (is_resident_[piece].load(std::memory_order_relaxed)) continue;
    const std::lock_guard lock(mutex_);
    if (is_resident_[piece].exchange(true)) continue;
    resident_.push_back(piece);
    if (resident_.size() * mapped_piece_bytes <= most_resident_bytes) continue;
    const std::string_view oldest = bytes_.substr(resident_.front() * mapped_piece_bytes, mapped_piece_bytes);
    is_resident_[resident_.front()] = false;
    resident_.pop_front();
    madvise(const_cast<char*>(oldest.data()), oldest.size(), MADV_DONTNEED);
  }
}

}  // namespace raykiln
