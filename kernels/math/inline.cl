#ifdef ROUNDS_EACH_PRODUCT
#pragma OPENCL FP_CONTRACT OFF
#endif

// A path's or a traversal's state stays in registers only if every function that it passes through is inlined.
#ifndef INLINE
#define INLINE static inline __attribute__((always_inline))
#endif

// For a large function that a CPU compiles once and calls, where that was measured to cost no speed. PoCL compiles
// three times all that is inlined in a kernel, and inlines any function that asks for the work-item's id.
#if defined(__x86_64__) || defined(__aarch64__)
#define OUT_OF_LINE static __attribute__((noinline))
#else
#define OUT_OF_LINE INLINE
#endif
