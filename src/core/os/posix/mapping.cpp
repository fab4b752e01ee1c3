#include <sys/mman.h>
#include <sys/stat.h>
#include <cerrno>
#include <cstring>

#include "core/error.h"
#include "core/os/mapping.h"
#include "core/os/posix/descriptor.h"

namespace raykiln {

std::string_view map_file(const std::filesystem::path& path) {
  const auto failure = [&](const char* cause) { return input_error("cannot read ", path.string(), ": ", cause); };
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) throw failure(std::strerror(errno));
  if (!S_ISREG(status.st_mode)) throw failure("it is not a regular file");
  const auto size = size_t(status.st_size);
  if (size == 0) return {};
  const void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
  if (start == MAP_FAILED) throw failure(std::strerror(errno));
  return {static_cast<const char*>(start), size};
}

void unmap_file(std::string_view bytes) { munmap(const_cast<char*>(bytes.data()), bytes.size()); }

void give_back_pages(std::string_view part) { madvise(const_cast<char*>(part.data()), part.size(), MADV_DONTNEED); }

}  // namespace raykiln
