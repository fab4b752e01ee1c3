#include "core/os/mapped_file.h"

#include "core/integers.h"
#include "core/os/mapping.h"

namespace raykiln {
namespace {

// The most that the system maps for one page that is touched.
constexpr size_t mapped_piece_bytes = 2 << 20;

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path)
    : bytes_(map_file(path)), is_resident_(divide_up(bytes_.size(), mapped_piece_bytes)) {}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) unmap_file(bytes_);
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
    give_back_pages(oldest);
  }
}

}  // namespace raykiln
