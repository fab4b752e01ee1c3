#include "job/batch_job.h"

#include "device/discovery.h"
#include "device/driver_advice.h"
#include "job/render_job.h"

namespace raykiln {

BatchJob::BatchJob(const JobOptions& options, Reporter& reporter)
    : options_(options), reporter_(reporter), names_(check_names(options)), inputs_(options) {
  if (options.stats.empty()) return;
  inputs_.check_known(stats_path(options));
  check_destination(stats_path(options));
}

Failure BatchJob::run() {
  Failure first;
  InputOpener opener(options_);
  for (size_t i = 0; i < options_.inputs.size(); i++) {
    Failure failure;
    keep_first(failure, attempt(reporter_, [&] { failure = render_input(opener.next()); }));
    keep_first(first, failure);
    // Without a device, every other input would fail in the same way.
    if (reporter_.wants_stop() || (failure == FaultKind::device && !devices_)) break;
  }
  return first;
}

Failure BatchJob::render_input(OpenedInput input) {
  RenderJob job(std::move(input), options_, names_, inputs_, reporter_);
  if (stats_lines_.empty()) job.check_not_read(stats_path(options_));
  job.write_colorbar();
  const Failure failure = job.run(devices());
  if (!options_.stats.empty()) write_stats(stats_line(job.stats()));
  return failure;
}

DevicePool& BatchJob::devices() {
  if (!devices_) {
    const std::vector<DeviceInfo>& found = discover_devices().infos;
    const uint32_t turn = options_.placement.rank_on_node;
    devices_.emplace(
        choose_devices(found, options_.device, turn), options_.dispatch_seconds,
        [this](const std::string& message) { reporter_.notice(message); }, spare_devices(found, options_.device, turn));
    const auto advice = missing_gpu_driver_advice(found);
    if (advice && options_.device == "auto") reporter_.notice(*advice);
  }
  return *devices_;
}

// A file is written afresh after each input, so that it is whole whenever the batch stops.
void BatchJob::write_stats(const std::string& line) {
  stats_lines_ += line;
  write_destination(stats_path(options_), options_.stats == stream_name ? line : stats_lines_, options_);
}

}  // namespace raykiln
