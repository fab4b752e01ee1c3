#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace raykiln {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

// Null for a call that has failed.
inline Handle owned(HANDLE handle) { return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle}; }

// Others may read, replace and remove the file meanwhile, as they may elsewhere.
inline Handle open_file(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
                        DWORD flags = 0) {
  return owned(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           creation, flags, nullptr));
}

inline std::error_code last_error() { return {int(GetLastError()), std::system_category()}; }

// False with the cause in last_error().
inline bool write_all(HANDLE file, std::string_view bytes) {
  constexpr size_t most_at_once = 1 << 26;
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count))
    if (!WriteFile(file, bytes.data(), DWORD(std::min(bytes.size(), most_at_once)), &count, nullptr)) return false;
  return true;
}

}  // namespace raykiln
