// Removes a picture's remaining noise with Intel Open Image Denoise, on the host's cores.
#pragma once

#include <memory>

#include "film/guides.h"

namespace raykiln {

class Denoiser {
 public:
  // Throws a device error where the library is missing or cannot run, so make one before rendering.
  Denoiser();

  // Alpha stays as it is. With empty guides the colours alone are used, which loses fine detail.
  Image denoise(const Image& image, const Guides& guides) const;

 private:
  std::unique_ptr<void, void (*)(void*)> device_;
};

}  // namespace raykiln
