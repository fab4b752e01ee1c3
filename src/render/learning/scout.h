// Renders a coarse picture of the same view, to measure it or to learn from its paths. It uses the picture's own
// kernels and a seed of its own, so it costs no compile and always finds the same.
#pragma once

#include "film/tiles.h"
#include "render/learning/workbench.h"

namespace raykiln {

struct Survey {
  double brightness = 0;  // the picture's mean
  double variance = 0;    // of one sample, relative to its part of the picture
  double rays = 0;        // of a path
};

class Scout {
 public:
  Scout(Workbench& bench, Tiling size);

  const DeviceFilm& film() const { return film_; }
  Tiling size() const { return size_; }

  // Adds this one sample of each pixel to the film, and leaves its path in the scene's trails.
  void leave_trails(uint32_t sample);
  // From pairs of pixels with so many samples each. The film must be empty.
  Survey survey(uint32_t samples);

 private:
  void render(uint32_t first_sample, uint32_t count, PixelFilter filter, bool keeps_trails);
  std::vector<double> read_brightness(uint32_t samples) const;

  Workbench& bench_;
  Tiling size_;
  DeviceFilm film_;
  Pace pace_;
};

}  // namespace raykiln
