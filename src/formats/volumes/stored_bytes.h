// The bytes that a grid's samples are read from: a mapped file, or what was unpacked or parsed from one.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/mapped_file.h"

namespace raykiln {

// Copies share the bytes, and keep them alive.
class StoredBytes {
 public:
  StoredBytes() = default;
  StoredBytes(std::string_view bytes, std::shared_ptr<const void> owner) : bytes_(bytes), owner_(std::move(owner)) {}
  explicit StoredBytes(const std::filesystem::path& path);

  template <class Container>
  static StoredBytes holding(Container items) {
    const auto held = std::make_shared<const Container>(std::move(items));
    return {{reinterpret_cast<const char*>(held->data()), std::span(*held).size_bytes()}, held};
  }

  size_t size() const { return bytes_.size(); }
  // Empty if it is past the end.
  StoredBytes from(uint64_t offset) const;

  // As many of these bytes as there are, to be read now.
  std::string_view read(size_t offset, size_t count) const {
    const std::string_view part = bytes_.substr(offset, count);
    if (file_ != nullptr) file_->will_read(part);
    return part;
  }

 private:
  std::string_view bytes_;
  std::shared_ptr<const void> owner_;
  const MappedFile* file_ = nullptr;
};

// In all of these, `name` begins the input errors.

// Throws unless there are at least `count` bytes.
void require_bytes(const std::string& name, const StoredBytes& bytes, uint64_t count);

// Throws if that is more than may be held in memory.
void check_held_bytes(const std::string& name, uint64_t count);

// The first `count` bytes of a gzip or zlib stream.
StoredBytes inflated_bytes(const std::string& name, const StoredBytes& packed, uint64_t count);

// At least the first `count` bytes of a file, which are held in memory only if it is gzipped.
StoredBytes file_bytes(const std::filesystem::path& path, uint64_t count);

// All of a file, likewise.
StoredBytes whole_file_bytes(const std::filesystem::path& path);

// The first bytes of a file, out of any gzip, or all of a shorter one.
std::string header_bytes(const std::filesystem::path& path, size_t count);

}  // namespace raykiln
