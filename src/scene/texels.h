// Textures as the host reads them: a texel at a time, without filtering.
#pragma once

#include "scene/material.h"

namespace raykiln {

using Texel = std::array<double, 4>;
using TexelBytes = std::array<uint8_t, 4>;

// Linear. `is_srgb` is what the texture's use says.
Texel linear_texel(const Texture& texture, size_t index, bool is_srgb);

// For any channel but `own`.
double channel_of(const Texel& texel, Channel channel);

// Whether any texel is less than opaque.
bool has_alpha(const Texture& texture);

// What a slot gives for one of its texture's texels.
Texel used_texel(const Texture& texture, size_t index, const TextureUse& use, TextureSlot slot);

// The same, encoded as is usual for the slot.
TexelBytes used_bytes(const Texture& texture, size_t index, const TextureUse& use, TextureSlot slot);

// Clipped to the range of a byte. Alpha is always linear.
TexelBytes to_bytes(const Texel& texel, bool as_srgb);

}  // namespace raykiln
