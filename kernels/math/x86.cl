// PoCL compiles for the processor itself, and makes a dozen instructions of what these do in one. Every use has a
// portable twin.
#if defined(__AVX2__) && defined(__has_builtin)
#if __has_builtin(__builtin_ia32_movmskps256) && __has_builtin(__builtin_ia32_permvarsi256)
#define X86_AVX2 1
#endif
#if defined(__AVX512DQ__) && __has_builtin(__builtin_ia32_cvtd2mask512)
#define X86_AVX512 1
#endif
#endif

// A bit for the sign of each element.
#define X86_SIGNS_8(ints) ((uint)__builtin_ia32_movmskps256(as_float8(ints)))
#define X86_SIGNS_16(ints) ((uint)__builtin_ia32_cvtd2mask512(ints))

#define X86_SHUFFLE_8(values, indices) as_uint8(__builtin_ia32_permvarsi256(as_int8(values), as_int8(indices)))
