#include <cerrno>
#include <cstring>
#include <random>

#include "core/hash.h"
#include "core/os/files.h"
#include "core/os/temporaries.h"
#include "core/os/write_target.h"

namespace raykiln {

namespace fs = std::filesystem;

fs::path destination_of(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code failure;
  fs::path place = fs::absolute(path, failure);
  // Taking out "missing/.." may uncover further links, and a link to nothing is not followed for us.
  for (int step = 0; step < most_links; step++) {
    fs::path next = fs::weakly_canonical(place, failure);
    if (failure) break;
    if (fs::is_symlink(next, failure)) next = next.parent_path() / fs::read_symlink(next, failure);
    if (next == place) break;
    place = std::move(next);
  }
  return place;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

void abandon_pending_writes() {
  temporaries_mutex.lock();
  std::error_code ignored;
  for (const fs::path& path : temporaries) fs::remove(path, ignored);
}

Error write_failure(const fs::path& path, int cause) {
  return output_error("cannot write ", path.string(), ": ", std::strerror(cause));
}

fs::path prepare_target(const fs::path& path) {
  std::error_code error;
  fs::path target = destination_of(path);
  if (fs::is_symlink(target, error)) throw write_failure(path, ELOOP);
  fs::create_directories(target.parent_path(), error);
  if (error) throw output_error("cannot write ", path.string(), ": ", error.message());
  if (fs::is_directory(target, error)) throw write_failure(path, EISDIR);
  return target;
}

fs::path temporary_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / concat(".raykiln-", std::hex, random(), random(), ".tmp");
}

fs::path lock_beside(const fs::path& target) {
  return target.parent_path() / concat(".raykiln-", std::hex, hash_bytes(target.filename().string()), ".lock");
}

Error in_use(const fs::path& guarded) {
  return input_error(guarded.string(), " is in use by another job; wait for that to end, or give each its own file");
}

}  // namespace raykiln
