// An exclusive prefix sum in two steps, between which the host scans the runs' sums in the same way. No work-item waits
// for another. Sums saturate, so that an overflow shows in the total.
#include "build/run.cl"

INLINE uint saturated(ulong sum) { return sum < UINT_MAX ? (uint)sum : UINT_MAX; }

__kernel void sum_runs(RUN_PARAMETERS, const __global uint* restrict values, __global uint* restrict sums) {
  const Run run = THIS_RUN;
  ulong sum = 0;
  for (uint i = run.begin; i < run.end; i++) sum += values[i];
  if (run.begin < run.end) sums[run.index] = saturated(sum);
}

// The first run starts from 0, and does not read `starts`.
__kernel void scan_runs(RUN_PARAMETERS, __global uint* values, const __global uint* starts) {
  const Run run = THIS_RUN;
  ulong sum = run.index > 0 && run.begin < run.end ? starts[run.index] : 0;
  for (uint i = run.begin; i < run.end; i++) {
    const uint value = values[i];
    values[i] = saturated(sum);
    sum += value;
  }
}
