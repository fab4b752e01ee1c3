#include <cstdlib>

// The tests share compiled kernels with each other, but leave the user's cache alone.
[[maybe_unused]] static const int has_own_kernel_cache = setenv("RAYKILN_CACHE_DIR", RAYKILN_TEST_CACHE_DIR, 1);
