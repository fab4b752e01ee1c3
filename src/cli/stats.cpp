#include "cli/stats.h"

#include "cli/json_output.h"

namespace raykiln {

std::string stats_line(const std::string& scene, const DeviceInfo& device, const Settings& settings,
                       const RenderStats& stats, const JobTimes& times) {
  std::vector<double> dispatches = stats.dispatch_seconds;
  std::sort(dispatches.begin(), dispatches.end());
  return json_text({{"scene", scene},
                    {"devices", Json::array({device.name})},
                    {"width", settings.width},
                    {"height", settings.height},
                    {"spp", settings.spp},
                    {"paths", stats.counts.paths},
                    {"rays", stats.counts.rays},
                    {"accel", stats.accel},
                    {"schedule", stats.schedule},
                    {"lanes", stats.lanes},
                    {"rejected_samples", stats.counts.rejected_samples},
                    {"device_bytes", stats.device_bytes},
                    {"seconds",
                     {{"load", times.load},
                      {"build", stats.build_seconds},
                      {"compile", stats.compile_seconds},
                      {"render", stats.render_seconds},
                      {"write", times.write},
                      {"total", times.total}}},
                    {"dispatches",
                     {{"count", dispatches.size()},
                      {"median_ms", 1e3 * dispatches.at(dispatches.size() / 2)},
                      {"longest_ms", 1e3 * dispatches.back()}}}});
}

}  // namespace raykiln
