// The most that a particle file may hold. docs/particle-files.md lists these.
#pragma once

#include <cstdint>

namespace raykiln::particle_limits {

constexpr uint64_t line_bytes = 1 << 20;
constexpr uint64_t columns = 4096;
constexpr uint64_t particles = 1'000'000'000;     // in a frame
constexpr uint64_t values = uint64_t(1) << 32;    // in a frame: 16 GiB once decompressed and parsed
constexpr uint64_t whole_file_bytes = 512 << 20;  // of a CIF file, which is not streamed

// Real coordinates shrink 2 to 20 times. The ratio is held against a gzip stream only after its first bytes.
constexpr uint64_t gzip_ratio = 200;
constexpr uint64_t gzip_free_bytes = 16 << 20;

}  // namespace raykiln::particle_limits
