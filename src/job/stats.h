// What rendering an input took.
#pragma once

#include <filesystem>
#include <string>

#include "film/film.h"
#include "render/render_stats.h"

namespace raykiln {

// Totals over an input's frames.
struct JobStats {
  std::string scene;
  std::vector<std::filesystem::path> first_outputs;
  std::vector<DeviceInfo> devices;
  uint32_t width = 0, height = 0, frames = 0;
  SampleCounts samples;
  RenderStats render;
  double load_seconds = 0, render_seconds = 0, write_seconds = 0, total_seconds = 0;

  void add_frame(SampleCounts counts);
  uint64_t mean_spp() const;
};

// One line of JSON.
std::string stats_line(const JobStats& stats);

}  // namespace raykiln
