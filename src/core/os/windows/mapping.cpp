#include "core/os/mapping.h"
#include "core/error.h"
#include "core/os/windows/handle.h"

namespace raykiln {

std::string_view map_file(const std::filesystem::path& path) {
  const auto failure = [&](std::error_code cause) {
    return input_error("cannot read ", path.string(), ": ", cause.message());
  };
  const Handle file = open_file(path, GENERIC_READ);
  LARGE_INTEGER size;
  if (!file || !GetFileSizeEx(file.get(), &size)) throw failure(last_error());
  if (size.QuadPart == 0) return {};
  const Handle mapping = owned(CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
  const void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
  if (start == nullptr) throw failure(last_error());
  return {static_cast<const char*>(start), size_t(size.QuadPart)};
}

void unmap_file(std::string_view bytes) { UnmapViewOfFile(bytes.data()); }

// Unlocking pages that are not locked takes them out of the working set.
void give_back_pages(std::string_view part) { VirtualUnlock(const_cast<char*>(part.data()), part.size()); }

}  // namespace raykiln
