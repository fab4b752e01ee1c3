// The most that a scene, a model or an image may hold. docs/reference/limits.md lists these.
#pragma once

#include <cstdint>

namespace raykiln::file_limits {

constexpr uint64_t scene_bytes = 512 << 20;
constexpr uint64_t json_depth = 64;
constexpr uint64_t json_items = 4'000'000;  // in one list or object
constexpr uint64_t link_bytes = 4096;       // of the name of a linked file

// Real coordinates shrink 2 to 20 times. The ratio is held against a gzip stream only after its first bytes.
constexpr uint64_t gzip_ratio = 200;
constexpr uint64_t gzip_free_bytes = 16 << 20;

// A glTF file refers to its data by index, so a small one can ask for any amount.
constexpr uint64_t instances = 50'000'000;
constexpr uint64_t mesh_size = 500'000'000;  // triangles, or vertices where they are more, over all distinct meshes
constexpr uint64_t morph_weights = 10'000'000;
constexpr uint64_t keyframes = 500'000'000;
constexpr uint64_t meshopt_bytes = uint64_t(16) << 30;

// Real Draco meshes have up to some tens of triangles a byte. The ratio holds only beyond the first million.
constexpr uint64_t draco_size = 100'000'000;
constexpr uint64_t draco_ratio = 1000;
constexpr uint64_t draco_free_size = 1'000'000;

constexpr uint64_t pbrt_depth = 64;  // of files, of textures, of mixes and of Attribute statements
constexpr uint64_t pbrt_blocks = 10'000;
constexpr uint64_t pbrt_parameters = 256;  // of one statement
// Of files that are included more than once. Each repeat counts as at least `pbrt_least_include_bytes`.
constexpr uint64_t pbrt_repeated_bytes = uint64_t(1) << 30, pbrt_least_include_bytes = 16 << 10;
// The ratio allows any mesh five levels. The triangles beyond it, over all meshes, may not pass the free size.
constexpr uint64_t pbrt_subdivision_ratio = 1024, pbrt_subdivision_free_size = 1 << 22;

constexpr uint64_t texture_texels = 1 << 28;
constexpr uint64_t model_texels = uint64_t(1) << 32;
constexpr uint64_t map_texels = 1 << 27;

}  // namespace raykiln::file_limits
