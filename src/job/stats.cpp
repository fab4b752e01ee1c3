#include "job/stats.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace raykiln {

void JobStats::add_frame(SampleCounts counts) {
  samples = {frames == 0 ? counts.fewest : std::min(samples.fewest, counts.fewest), std::max(samples.most, counts.most),
             (samples.mean * frames + counts.mean) / (frames + 1)};
  frames++;
}

uint64_t JobStats::mean_spp() const { return std::llround(samples.mean); }

std::string stats_line(const JobStats& stats) {
  using Json = nlohmann::ordered_json;
  const RenderStats& render = stats.render;
  Json names = Json::array(), paths = Json::array();
  for (const DeviceInfo& device : stats.devices) {
    names.push_back(device.name);
    paths.push_back(render.paths_by_device.contains(device.index) ? render.paths_by_device.at(device.index) : 0);
  }
  std::vector<double> dispatches = render.dispatch_seconds;
  std::sort(dispatches.begin(), dispatches.end());
  Json line = {{"scene", stats.scene},
               {"devices", names},
               {"width", stats.width},
               {"height", stats.height},
               {"frames", stats.frames},
               {"spp", stats.mean_spp()},
               {"min_spp", stats.samples.fewest},
               {"max_spp", stats.samples.most},
               {"paths", render.counts.paths},
               {"device_paths", paths},
               {"rays", render.counts.rays},
               {"accel", render.accel},
               {"schedule", render.schedule},
               {"lanes", render.lanes},
               {"rejected_samples", render.counts.rejected_samples},
               {"caustics", render.has_caustics},
               {"photons", render.photons},
               {"guiding", render.is_guided},
               {"training_paths", render.training_paths},
               {"device_bytes", render.device_bytes + render.learned_bytes},
               {"streamed_bytes", render.streamed_bytes},
               {"seconds",
                {{"load", stats.load_seconds},
                 {"build", render.build_seconds},
                 {"compile", render.compile_seconds},
                 {"probe", render.probe_seconds},
                 {"render", stats.render_seconds},
                 {"write", stats.write_seconds},
                 {"total", stats.total_seconds}}},
               {"dispatches",
                {{"count", dispatches.size()},
                 {"median_ms", dispatches.empty() ? 0 : 1e3 * dispatches[dispatches.size() / 2]},
                 {"longest_ms", dispatches.empty() ? 0 : 1e3 * dispatches.back()}}}};
  const PathCounts& counts = render.counts;
  if (counts.segment_lanes > 0)
    line["lane_use"]["segments"] = double(counts.useful_segment_lanes) / double(counts.segment_lanes);
  if (counts.node_lanes > 0) line["lane_use"]["nodes"] = double(counts.useful_node_lanes) / double(counts.node_lanes);
  // A name that is not UTF-8 is mended instead of failing the output.
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace raykiln
