// The elements that a work-item of a building kernel deals with: one on a GPU, and a long run of them on a CPU.
#include "math/inline.cl"

// Every such kernel starts with these. A launch is cut into dispatches, and `first_item` is where this one begins.
#define RUN_PARAMETERS uint first_item, uint run_length, uint count
#define THIS_RUN run_of(first_item + (uint)get_global_id(0), run_length, count)

// Empty for the work-items that fill up the last group.
typedef struct {
  uint index, begin, end;
} Run;

INLINE Run run_of(uint index, uint length, uint count) {
  const ulong begin = (ulong)index * length;
  return (Run){index, (uint)min(begin, (ulong)count), (uint)min(begin + length, (ulong)count)};
}

// How many of the sorted values are below `limit`.
INLINE uint count_below(const __global uint* values, uint count, uint limit) {
  uint below = 0;
  for (; count > 1; count -= count / 2) below += values[below + count / 2 - 1] < limit ? count / 2 : 0;
  return below + (count == 1 && values[below] < limit);
}
