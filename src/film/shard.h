#pragma once

#include <cstddef>
#include <cstdint>

namespace raykiln {

// One process's part of a job: every `count`th tile of a picture, or frame of a sequence.
struct Shard {
  uint32_t index = 0, count = 1;

  bool owns(size_t place) const { return place % count == index; }
  bool operator==(const Shard&) const = default;
};

constexpr uint32_t most_shards = 1'000'000;

}  // namespace raykiln
