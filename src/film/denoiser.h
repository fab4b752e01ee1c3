// Removes a picture's remaining noise with Intel Open Image Denoise, on the host's cores.
#pragma once

#include <memory>

#include "film/aov_layers.h"

namespace raykiln {

class Denoiser {
 public:
  // Throws a device error where the library is missing or cannot run, so make one before rendering.
  Denoiser();

  // With empty layers the colours alone are used, which loses fine detail.
  Image denoise(const Image& image, const AovLayers& layers) const;

 private:
  Image filtered(const Image& image, const AovLayers& layers, bool is_light) const;

  std::unique_ptr<void, void (*)(void*)> device_;
};

}  // namespace raykiln
