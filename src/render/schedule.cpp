#include "render/schedule.h"

#include "render/kernel_options.h"
#include "render/tiled_schedule.h"

namespace raykiln {

std::unique_ptr<Schedule> make_schedule(Device& device, const DeviceScene& scene, const DeviceFilm& film,
                                        const Settings& settings) {
  return std::make_unique<TiledSchedule>(device, scene, film, choose_lanes(device.info(), settings.lanes));
}

}  // namespace raykiln
