// The most that a Mitsuba scene may hold. docs/reference/limits.md lists these.
#pragma once

#include <cstddef>

namespace raykiln::mitsuba::limits {

// A few lines can ask for any amount by <include>, $NAME, <ref> and instances.
constexpr size_t depth = 64;  // of elements, through includes
constexpr size_t elements = 4'000'000;
constexpr size_t includes = 10'000;
constexpr size_t search_paths = 64;
constexpr size_t name_bytes = 256, value_bytes = 1 << 16;  // of a $NAME
constexpr size_t parameters = 1024, attributes = 16;       // of one element
constexpr size_t nested_plugins = 64;                      // in one BSDF, texture or phase function
constexpr size_t placed_shapes = 4'000'000;
constexpr size_t filled_shapes = 100'000;  // in groups, for each pair of media that their instances give them

// A mesh of a .serialized file shrinks about threefold.
constexpr size_t serialized_ratio = 200, serialized_free_bytes = 16 << 20;

}  // namespace raykiln::mitsuba::limits
