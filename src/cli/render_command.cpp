#include "cli/commands.h"
#include "cli/render_job.h"
#include "core/os/signals.h"
#include "device/discovery.h"
#include "device/driver_advice.h"

namespace raykiln {
namespace {

// Renders inputs one after another on devices that are opened once, when the first of them needs them.
class BatchRenderer {
 public:
  BatchRenderer(const Arguments& arguments, Console& console)
      : arguments_(arguments), console_(console), names_(check_names(arguments)) {
    if (!arguments.stats.empty()) check_destination(stats_path(arguments));
  }

  ExitCode render_input(const std::string& input) {
    RenderJob job(input, arguments_, names_, console_);
    const ExitCode code = job.run(devices());
    if (!arguments_.stats.empty()) write_stats(stats_line(job.stats(), devices().infos()));
    return code;
  }

  bool has_devices() const { return devices_.has_value(); }
  bool has_busy_device() const { return devices_ && devices_->is_busy(); }

 private:
  DevicePool& devices() {
    if (!devices_) {
      const std::vector<DeviceInfo>& found = discover_devices().infos;
      devices_.emplace(
          choose_devices(found, arguments_.device, arguments_.placement.value_or(Placement{}).rank_on_node),
          arguments_.dispatch_ms / 1e3, console_.notices());
      const auto advice = missing_gpu_driver_advice(found);
      if (advice && arguments_.device == "auto") console_.notice(*advice);
    }
    return *devices_;
  }

  // A file is written afresh after each input, so that it is whole whenever the batch stops.
  void write_stats(const std::string& line) {
    stats_lines_ += line;
    write_destination(stats_path(arguments_), arguments_.stats == standard_output ? line : stats_lines_);
  }

  const Arguments& arguments_;
  Console& console_;
  NameRegister names_;
  std::optional<DevicePool> devices_;
  std::string stats_lines_;
};

}  // namespace

ExitCode run_render(const Arguments& arguments, Console& console) {
  BatchRenderer renderer(arguments, console);
  ExitCode first_failure = ExitCode::done;
  for (const std::string& input : arguments.scenes) {
    const ExitCode code = reporting_failure(console, [&] { return renderer.render_input(input); });
    if (first_failure == ExitCode::done) first_failure = code;
    // That would be the same for every other input.
    if (code == ExitCode::device && !renderer.has_devices()) break;
  }
  // A compile cannot be interrupted, and nobody needs it now.
  if (renderer.has_busy_device()) exit_at_once(int(first_failure));
  return first_failure;
}

}  // namespace raykiln
