// The most that a particle file may hold. docs/reference/limits.md lists these.
#pragma once

#include <cstdint>

namespace raykiln::particle_limits {

constexpr uint64_t line_bytes = 1 << 20;
constexpr uint64_t row_lines = 64;
constexpr uint64_t columns = 4096;
constexpr uint64_t particles = 1'000'000'000;   // in a frame
constexpr uint64_t values = uint64_t(1) << 32;  // in a frame: 16 GiB once decompressed and parsed
constexpr uint64_t free_values = 1 << 24;       // beyond one for each byte of the file, since rows may be short
constexpr uint64_t cif_bytes = 8 << 20;         // of what a CIF file says about cells, symmetry and crystal sites
constexpr uint64_t symmetry_operations = 1536;  // eight cells of the largest space group
constexpr uint64_t crystal_images = 1'000'000;  // sites times operations

}  // namespace raykiln::particle_limits
