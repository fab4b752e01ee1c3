// Adds the devices' films to the host's. It goes strip by strip, so that the host never holds a second film.
#pragma once

#include <functional>

#include "render/device_film.h"
#include "render/round.h"

namespace raykiln {

class FilmGatherer {
 public:
  // Touches all the memory that it will need, so make it while the devices are still working.
  FilmGatherer(Film& film, size_t most_devices);

  // Runs `read` for the device of that number, and says whether it went well.
  using Attempt = std::function<bool(size_t device, const std::function<void()>& read)>;

  // Stops at the first read that fails, and returns false. The strips before it are whole, and counted.
  bool gather(const Round& round, const std::vector<const DeviceFilm*>& films, const Attempt& attempt);

 private:
  Film& film_;
  uint32_t strip_rows_;
  std::vector<std::vector<uint64_t>> strips_;
};

}  // namespace raykiln
