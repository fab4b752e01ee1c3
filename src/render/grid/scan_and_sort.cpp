#include "render/grid/scan_and_sort.h"

#include <algorithm>
#include <utility>

#include "core/integers.h"
#include "shared/grid_records.h"

namespace raykiln {

void exclusive_scan(BuildQueue& queue, const cl::Buffer& values, uint32_t count) {
  const BuildQueue::Work work{count, queue.shape() == BuildShape::runs ? 16384U : 32U};
  const auto runs = uint32_t(divide_up(count, work.run_length));
  cl::Buffer starts = values;
  if (runs > 1) {
    starts = queue.device().allocate_unset(runs * sizeof(uint32_t), "a prefix sum");
    queue.run("sum_runs", work, values, starts);
    exclusive_scan(queue, starts, runs);
  }
  queue.run("scan_runs", work, values, starts);
}

Pairs sort_pairs(BuildQueue& queue, Pairs pairs, uint32_t count, uint32_t key_bits) {
  if (count == 0 || key_bits == 0) return pairs;
  const bool in_runs = queue.shape() == BuildShape::runs;
  const BuildQueue::Work work =
      in_runs ? BuildQueue::Work{count, 1 << 16, 1} : BuildQueue::Work{count, SORT_KEYS_PER_ITEM, SORT_GROUP_SIZE};
  const auto parts = uint32_t(divide_up(count, uint64_t(work.run_length) * work.group_size));
  const uint64_t passes = divide_up(key_bits, in_runs ? SORT_MOST_RUN_BITS : SORT_TILE_BITS);
  const auto digit_bits = uint32_t(divide_up(key_bits, passes));

  const auto allocate = [&](size_t bytes) { return queue.device().allocate_unset(bytes, "sorting"); };
  const cl::Buffer table = allocate((size_t(parts) << digit_bits) * sizeof(uint32_t));
  Pairs moved{allocate(pairs.keys.getInfo<CL_MEM_SIZE>()), allocate(pairs.values.getInfo<CL_MEM_SIZE>())};
  for (uint32_t shift = 0; shift < key_bits; shift += digit_bits) {
    const uint32_t bits = std::min(digit_bits, key_bits - shift);
    queue.run("count_digits", work, shift, bits, parts, table, pairs.keys);
    exclusive_scan(queue, table, parts << bits);
    queue.run("move_pairs", work, shift, bits, parts, table, pairs.keys, pairs.values, moved.keys, moved.values);
    std::swap(pairs.keys, moved.keys), std::swap(pairs.values, moved.values);
  }
  return pairs;
}

}  // namespace raykiln
