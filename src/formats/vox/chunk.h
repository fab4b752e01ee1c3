// The nested chunks of a .vox file, and the values in them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/error.h"
#include "formats/scalars.h"

namespace raykiln::vox {

using Dictionary = std::map<std::string_view, std::string_view>;

// Reads a run of bytes from its start, and refuses to go past its end.
class Chunk {
 public:
  // `where` begins every error.
  Chunk(std::string where, std::string_view bytes) : where_(std::move(where)), rest_(bytes) {}

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(where_, ": ", parts...);
  }

  std::string_view rest() const { return rest_; }

  std::string_view bytes(uint64_t count) {
    if (count > rest_.size()) throw error("cut off: it promises ", count, " more bytes but holds ", rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <class T = int32_t>
  T number() {
    return load<T>(bytes(sizeof(T)).data());
  }

  Dictionary dictionary() {
    Dictionary pairs;
    for (auto count = number<uint32_t>(); count > 0; count--) {
      const std::string_view key = bytes(number<uint32_t>());
      pairs[key] = bytes(number<uint32_t>());
    }
    return pairs;
  }

  // The number under a key, or else the fallback.
  double value(const Dictionary& pairs, std::string_view key, double fallback) const {
    const auto found = pairs.find(key);
    if (found == pairs.end()) return fallback;
    // MagicaVoxel writes decimal commas in some locales.
    if (const auto parsed = parse_number(replace_all(std::string(trim(found->second)), ",", "."))) return *parsed;
    throw error(key, " is not a number");
  }

 private:
  std::string where_;
  std::string_view rest_;
};

}  // namespace raykiln::vox
