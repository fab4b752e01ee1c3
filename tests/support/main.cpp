#define CATCH_CONFIG_RUNNER
#include "support/catch.h"

#include <cstdlib>

int main(int argc, char** argv) {
  // The tests share compiled kernels with each other, but leave the user's cache alone.
  setenv("RAYKILN_CACHE_DIR", RAYKILN_TEST_CACHE_DIR, 1);
  return Catch::Session().run(argc, argv);
}
