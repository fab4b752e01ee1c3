#pragma once

#include <span>

#include "scene/overlay.h"

namespace raykiln {

// Onto sRGB pixels of three channels, or of four with straight alpha. A white halo sets it off from any picture.
template <class Value>
void paint_overlay(const Overlay& overlay, std::span<Value> pixels, uint32_t width, uint32_t channels);

// DejaVu Sans, which the build embeds.
const unsigned char* embedded_font();

}  // namespace raykiln
