#include "cli/console_reporter.h"

#include "core/os/signals.h"

namespace raykiln {

void ConsoleReporter::finished(const JobStats& stats) {
  const PathCounts& counts = stats.render.counts;
  if (counts.rejected_samples > 0)
    notice(concat(counts.rejected_samples, " samples were not finite, and were dropped"));
  const auto& outputs = stats.first_outputs;
  std::string line =
      concat(outputs.at(0).string(), outputs.size() * stats.frames > 1 ? " and more" : "", ": ",
             stats.frames > 1 ? concat(stats.frames, " frames of ") : "", stats.width, "x", stats.height, " at ",
             stats.samples.fewest < stats.samples.most ? "about " : "", stats.mean_spp(), " spp");
  std::string names;
  for (const DeviceInfo& device : stats.devices)
    if (stats.render.paths_by_device.contains(device.index)) names += (names.empty() ? "" : " and ") + device.name;
  if (counts.paths > 0)
    line += concat(" in ", format_duration(stats.render_seconds), ", ",
                   format_rate(double(counts.paths) / stats.render_seconds), " on ", names);
  notice(line);
}

bool ConsoleReporter::wants_stop() const { return stop_is_requested(); }

void ConsoleReporter::shelter(const std::function<void()>& work) {
  const DeferredStop deferred;
  work();
}

}  // namespace raykiln
