// Catch2 2 or 3, whichever is installed.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <iostream>

// Catch2 2 cannot skip a test. CTest reports one that prints this marker as skipped.
#define SKIP_UNLESS(condition, reason)              \
  do {                                              \
    if (!(condition)) {                             \
      std::cout << "SKIPPED: " << (reason) << "\n"; \
      return;                                       \
    }                                               \
  } while (false)
