#include "render/film_gatherer.h"

#include <algorithm>

#include "core/integers.h"

namespace raykiln {
namespace {

// A multiple of TILE_PIXELS rows is whole tiles at any width.
uint32_t rows_per_strip(const Film& film) {
  const uint32_t pixels = std::max(1u << 17, film.width * film.height / 64);
  return uint32_t(TILE_PIXELS * divide_up(pixels, film.width * TILE_PIXELS));
}

}  // namespace

FilmGatherer::FilmGatherer(Film& film, size_t most_devices)
    : film_(film), strip_rows_(rows_per_strip(film)), strips_(most_devices) {
  film.sums.resize(film.sum_count());
  for (std::vector<uint64_t>& strip : strips_)
    strip.resize(size_t(std::min(strip_rows_, film.height)) * film.width * film.channels);
}

bool FilmGatherer::gather(const Round& round, const std::vector<const DeviceFilm*>& films, const Attempt& attempt) {
  if (!films.empty() && !film_.has_samples()) film_.unit = films[0]->unit();
  for (uint32_t top = 0; top < film_.height; top += strip_rows_) {
    const size_t length = size_t(std::min(strip_rows_, film_.height - top)) * film_.width * film_.channels;
    const auto strip = [&](size_t device) { return std::span(strips_[device]).first(length); };
    for (size_t i = 0; i < films.size(); i++)
      if (!attempt(i, [&] { films[i]->read_rows(top, strip(i)); })) return false;
    for (size_t i = 0; i < films.size(); i++) add_sums(film_, size_t(top) * film_.width, strip(i), films[i]->unit());
    round.count_samples(film_, top * film_.width / TILE_PIXELS, (top + strip_rows_) * film_.width / TILE_PIXELS);
  }
  return true;
}

}  // namespace raykiln
