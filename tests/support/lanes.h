#pragma once

#include <cstdint>
#include <vector>

namespace raykiln::test {

// One lane, and where the test device is a CPU, its own width as well.
std::vector<uint32_t> lane_widths();

}  // namespace raykiln::test

// Declares `lanes`, and runs the rest of the test once for each of lane_widths().
#define AT_EACH_WIDTH                                                        \
  const uint32_t lanes = GENERATE(from_range(raykiln::test::lane_widths())); \
  CAPTURE(lanes)
