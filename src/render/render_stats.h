// What rendering did, for one picture or summed over many.
#pragma once

#include <map>

#include "render/device_film.h"

namespace raykiln {

struct RenderStats {
  PathCounts counts;
  std::map<size_t, uint64_t> paths_by_device;  // by its index
  uint32_t lanes = 1;                          // these three are the first device's
  std::string accel, schedule;
  bool has_caustics = false, is_guided = false;
  uint64_t photons = 0, training_paths = 0;
  uint64_t device_bytes = 0, learned_bytes = 0;  // the second for photons and the guide
  uint64_t streamed_bytes = 0;
  double build_seconds = 0, compile_seconds = 0, probe_seconds = 0;
  std::vector<double> dispatch_seconds;

  void add_dispatches(const std::vector<double>& seconds) {
    dispatch_seconds.insert(dispatch_seconds.end(), seconds.begin(), seconds.end());
  }

  void operator+=(const RenderStats& other) {
    counts += other.counts;
    for (const auto& [device, paths] : other.paths_by_device) paths_by_device[device] += paths;
    if (accel.empty()) std::tie(lanes, accel, schedule) = std::tie(other.lanes, other.accel, other.schedule);
    device_bytes = std::max(device_bytes, other.device_bytes);
    learned_bytes = std::max(learned_bytes, other.learned_bytes);
    has_caustics |= other.has_caustics, is_guided |= other.is_guided;
    photons += other.photons, training_paths += other.training_paths;
    streamed_bytes += other.streamed_bytes;
    build_seconds += other.build_seconds;
    compile_seconds += other.compile_seconds;
    probe_seconds += other.probe_seconds;
    add_dispatches(other.dispatch_seconds);
  }
};

}  // namespace raykiln
