// The radix sort for GPUs: a part is the tile of one work-group, which orders it in local memory, so that neighbouring
// work-items write to neighbouring places.
#include "build/sort_pass.cl"

#define DIGITS (1 << SORT_TILE_BITS)

__kernel void count_digits(COUNT_PARAMETERS) {
  __local uint counts[DIGITS];
  const Run run = THIS_RUN;
  const uint item = get_local_id(0), tile = run.index / SORT_GROUP_SIZE;
  if (item < DIGITS) counts[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = run.begin; i < run.end; i++) atomic_inc(counts + digit_of(keys[i], shift, bits));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < 1u << bits) table[item * parts + tile] = counts[item];
}

// The exclusive prefix sum of DIGITS counts for each work-item: over rows of DIGITS, of their sums, and of those again.
INLINE void scan_counts(__local ushort* counts, __local uint* row_sums, __local uint* block_sums, uint item) {
  __local ushort* row = counts + item * DIGITS;
  uint sum = 0;
  for (uint i = 0; i < DIGITS; i++) sum += row[i];
  row_sums[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint start = 0;
  for (uint i = item / DIGITS * DIGITS; i < item; i++) start += row_sums[i];
  if (item % DIGITS == DIGITS - 1) block_sums[item / DIGITS] = start + sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < item / DIGITS; i++) start += block_sums[i];
  for (uint i = 0; i < DIGITS; i++) {
    const uint own = row[i];
    row[i] = (ushort)start;
    start += own;
  }
}

__kernel void move_pairs(MOVE_PARAMETERS) {
  __local ushort places[DIGITS * SORT_GROUP_SIZE];  // in the tile, by digit and then by work-item
  __local uint row_sums[SORT_GROUP_SIZE], block_sums[SORT_GROUP_SIZE / DIGITS], offsets[DIGITS];
  __local uint tile_keys[SORT_TILE_SIZE], tile_values[SORT_TILE_SIZE];
  const Run run = THIS_RUN;
  const uint item = get_local_id(0), tile = run.index / SORT_GROUP_SIZE;

  for (uint digit = 0; digit < DIGITS; digit++) places[digit * SORT_GROUP_SIZE + item] = 0;
  for (uint i = run.begin; i < run.end; i++) places[digit_of(keys[i], shift, bits) * SORT_GROUP_SIZE + item]++;
  barrier(CLK_LOCAL_MEM_FENCE);
  scan_counts(places, row_sums, block_sums, item);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < 1u << bits) offsets[item] = table[item * parts + tile] - places[item * SORT_GROUP_SIZE];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = run.begin; i < run.end; i++) {
    const uint key = keys[i], place = places[digit_of(key, shift, bits) * SORT_GROUP_SIZE + item]++;
    tile_keys[place] = key;
    tile_values[place] = values[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint tile_size = min(count - tile * SORT_TILE_SIZE, (uint)SORT_TILE_SIZE);
  for (uint i = item; i < tile_size; i += SORT_GROUP_SIZE) {
    const uint place = offsets[digit_of(tile_keys[i], shift, bits)] + i;
    new_keys[place] = tile_keys[i];
    new_values[place] = tile_values[i];
  }
}
