// A path's or a traversal's state stays in registers only if every function that it passes through is inlined.
#ifndef INLINE
#define INLINE static inline __attribute__((always_inline))
#endif
