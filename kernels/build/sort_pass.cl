// One pass of a stable radix sort of (key, value) pairs is count_digits, a prefix sum, and move_pairs. The pairs are
// cut into parts, and `table` has an entry for each digit and part, by digit first: a count, and then a destination.
#include "build/run.cl"
#include "shared/grid_records.h"

#define COUNT_PARAMETERS \
  RUN_PARAMETERS, uint shift, uint bits, uint parts, __global uint *restrict table, const __global uint *restrict keys
#define MOVE_PARAMETERS                                                                     \
  COUNT_PARAMETERS, const __global uint *restrict values, __global uint *restrict new_keys, \
      __global uint *restrict new_values

INLINE uint digit_of(uint key, uint shift, uint bits) { return key >> shift & ((1u << bits) - 1); }
