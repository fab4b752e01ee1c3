// Choosing a step of a table of running shares.
#include "math/gather.cl"

typedef struct {
  Uint index;
  Float start, width;
} CdfCell;

INLINE CdfCell cdf_cell(const __global float* cdf, Uint first, Uint index) {
  const Float start = gather_float(cdf, first + index);
  return (CdfCell){index, start, gather_float(cdf, first + index + 1u) - start};
}

// The last cell that starts at or before u. Every lane takes the same number of steps.
INLINE CdfCell find_cell(const __global float* cdf, Uint first, uint count, Float u) {
  Uint index = 0;
  for (; count > 1; count -= count / 2) {
    const Uint middle = index + count / 2;
    index = gather_float(cdf, first + middle) <= u ? middle : index;
  }
  return cdf_cell(cdf, first, index);
}
