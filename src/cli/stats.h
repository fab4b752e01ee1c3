// The figures of --stats.
#pragma once

#include <string>

#include "render/render.h"

namespace raykiln {

struct JobTimes {
  double load = 0, write = 0, total = 0;
};

// One line of JSON.
std::string stats_line(const std::string& scene, const DeviceInfo& device, const Settings& settings,
                       const RenderStats& stats, const JobTimes& times);

}  // namespace raykiln
