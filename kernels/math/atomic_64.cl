#include "math/inline.cl"

// Adds to a 64-bit sum that is held as two uints, the low one first. It saturates instead of wrapping.
INLINE void atomic_add_64(volatile __global uint* sum, ulong value) {
  const uint low = (uint)value;
  uint high = (uint)(value >> 32);
  if (low != 0 && atomic_add(sum, low) > ~low) high++;
  if (high != 0 && atomic_add(sum + 1, high) > ~high) atomic_xchg(sum + 1, 0xffffffffu);
}
