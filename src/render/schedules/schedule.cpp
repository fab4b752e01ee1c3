#include "render/schedules/schedule.h"

#include "render/kernel_options.h"
#include "render/schedules/run_schedule.h"
#include "render/schedules/streamed_schedule.h"
#include "render/schedules/wavefront_schedule.h"

namespace raykiln {

// From the measurements in docs/figures.md.
ScheduleKind choose_schedule(const DeviceInfo& device, bool has_structure, const Features& features) {
  // A wavefront moves some 400 bytes for each segment, which is too much for memory that is shared with the host.
  const bool has_bandwidth = device.kind == DeviceKind::gpu && !device.shares_host_memory;
  // In a dense medium, each of its batches would end in thousands of nearly empty waves.
  if (has_structure) return has_bandwidth && !features.volumes ? ScheduleKind::wavefront : ScheduleKind::persistent;
  // Without roulette, paths in lockstep end together anyway. A long list is quicker for rays that start together,
  // which miss the same spheres.
  return features.roulette && !features.many_spheres ? ScheduleKind::persistent : ScheduleKind::tiled;
}

std::unique_ptr<Schedule> make_schedule(Device& device, const DeviceScene& scene, const DeviceFilm& film,
                                        const Settings& settings) {
  const uint32_t lanes = choose_lanes(device.info(), settings.lanes);
  if (scene.pager() != nullptr) return std::make_unique<StreamedSchedule>(device, scene, film, lanes);
  const ScheduleKind kind = settings.schedule == ScheduleKind::automatic
                                ? choose_schedule(device.info(), scene.accel() != "list", scene.features())
                                : settings.schedule;
  if (kind != ScheduleKind::wavefront) return std::make_unique<RunSchedule>(device, scene, film, lanes, kind);
  return std::make_unique<WavefrontSchedule>(device, scene, film, lanes,
                                             uint64_t(settings.width) * settings.height * settings.spp);
}

}  // namespace raykiln
