#include "film/film.h"

namespace raykiln {

Image develop(const Film& film) {
  Image image(film.width, film.height, film.channels);
  for (size_t i = 0; i < film.sums.size(); i += film.channels)
    for (size_t channel = 0; channel < film.channels; channel++)
      image.values[i + channel] = float(double(film.sums[i + channel]) * (channel < 3 ? film.unit : 1) / film.samples);
  return image;
}

}  // namespace raykiln
