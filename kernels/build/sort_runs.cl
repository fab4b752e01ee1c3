// The radix sort for CPUs, and for any device with small work-groups: a part is the run of one work-item.
#include "build/sort_pass.cl"

__kernel void count_digits(COUNT_PARAMETERS) {
  const Run run = THIS_RUN;
  if (run.begin == run.end) return;
  uint counts[1 << SORT_MOST_RUN_BITS];
  for (uint digit = 0; digit < 1u << bits; digit++) counts[digit] = 0;
  for (uint i = run.begin; i < run.end; i++) counts[digit_of(keys[i], shift, bits)]++;
  for (uint digit = 0; digit < 1u << bits; digit++) table[digit * parts + run.index] = counts[digit];
}

__kernel void move_pairs(MOVE_PARAMETERS) {
  const Run run = THIS_RUN;
  if (run.begin == run.end) return;
  uint places[1 << SORT_MOST_RUN_BITS];
  for (uint digit = 0; digit < 1u << bits; digit++) places[digit] = table[digit * parts + run.index];
  for (uint i = run.begin; i < run.end; i++) {
    const uint key = keys[i], place = places[digit_of(key, shift, bits)]++;
    new_keys[place] = key;
    new_values[place] = values[i];
  }
}
