#pragma once

#include <cstdint>
#include <string_view>

namespace raykiln {

// 64-bit XXH3: names things by their content, and detects damage. It is no defence against forgery.
// Giving one hash as the seed of the next chains them.
uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0);

}  // namespace raykiln
