#pragma once

#include <cstdint>
#include <string_view>

namespace raykiln {

// 64-bit FNV-1a: names cache entries and detects damage. It is no defence against forgery.
constexpr uint64_t hash_bytes(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ uint8_t(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace raykiln
