// The most that a file of grids may hold. docs/reference/limits.md lists these.
#pragma once

#include <cstdint>

namespace raykiln::grid_limits {

constexpr uint64_t dense_samples = uint64_t(1) << 37;  // in a frame, counting those that are zero
constexpr uint64_t held_bytes = uint64_t(8) << 30;     // of samples that are compressed or written as text
constexpr uint64_t grids = 1024;                       // in a file
constexpr uint64_t frames = 1'000'000;
constexpr uint64_t header_bytes = 1 << 20;  // of an NRRD file
constexpr uint64_t atoms = 10'000'000;
// The most that deflate can shrink anything. Masks and labels reach it, so no tighter bound suits a header's claim.
constexpr uint64_t deflate_ratio = 1032;

}  // namespace raykiln::grid_limits
