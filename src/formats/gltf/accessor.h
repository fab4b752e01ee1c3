// Reading accessors of any layout: interleaved, quantised or sparse.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/vector.h"
#include "formats/gltf/document.h"

namespace raykiln::gltf {

using Float1 = std::array<float, 1>;
using Float2 = std::array<float, 2>;
using Float4 = std::array<float, 4>;
using Float16 = std::array<float, 16>;

// `Element` is uint32_t, Float1, Float2, Vec3f, Float4 or Float16. Three components read as a Float4 that ends in 1.
template <class Element>
std::vector<Element> read_accessor(const Document& document, int index);

}  // namespace raykiln::gltf
