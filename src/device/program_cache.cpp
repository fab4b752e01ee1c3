#include "device/program_cache.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/os/files.h"
#include "core/os/folders.h"
#include "core/os/process.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

fs::path entry_path(const fs::path& folder, const std::string& key) {
  return folder / concat(std::hex, hash_bytes(key), ".bin");
}

// Drivers crash on damaged binaries, so an entry starts with its key and a line that vouches for the rest.
std::string checksum_line(std::string_view binary) { return concat(binary.size(), ' ', hash_bytes(binary), '\n'); }

}  // namespace

fs::path cache_folder() {
  const fs::path chosen = environment_variable("RAYKILN_CACHE_DIR"), shared = user_cache_folder();
  return chosen.empty() && !shared.empty() ? shared / "raykiln" : chosen;
}

std::string program_key(const DeviceInfo& device, std::string_view source, std::string_view options) {
  return concat("raykiln program\n", device.platform, '\n', device.platform_version, '\n', device.name, '\n',
                device.version, '\n', device.driver_version, '\n', device.vector_width, '\n', options, '\n',
                checksum_line(source));
}

std::optional<std::string> load_cached_program(const fs::path& folder, const std::string& key) {
  if (folder.empty()) return std::nullopt;
  std::string entry;
  try {
    entry = read_file(entry_path(folder, key));
  } catch (const Error&) {
    return std::nullopt;
  }
  const size_t header_end = entry.find('\n', key.size());
  if (header_end == std::string::npos) return std::nullopt;
  std::string binary = entry.substr(header_end + 1);
  if (!entry.starts_with(key + checksum_line(binary))) return std::nullopt;
  return binary;
}

void store_cached_program(const fs::path& folder, const std::string& key, std::string_view binary) {
  if (folder.empty()) throw output_error("there is no home folder");
  write_file_atomically(entry_path(folder, key), (key + checksum_line(binary)).append(binary));
}

}  // namespace raykiln
