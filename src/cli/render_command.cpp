#include <utility>

#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/signals.h"
#include "cli/stats.h"
#include "device/discovery.h"
#include "device/driver_advice.h"

namespace raykiln {
namespace {

// Renders scenes one after another on a device that is opened once, when the first of them needs it.
class BatchRenderer {
 public:
  BatchRenderer(const Arguments& arguments, Console& console) : arguments_(arguments), console_(console) {}

  ExitCode render_scene(const std::string& path, const std::vector<Output>& outputs) {
    const Stopwatch job;
    LoadedScene loaded = load_scene(path, arguments_.load);
    JobTimes times{.load = job.seconds()};
    const Settings& settings = loaded.settings;
    for (const Output& output : outputs) {
      if (settings.output.transparent && !holds_alpha(output.format))
        console_.warning(output.path.string() + " cannot hold alpha, so its background is black; use .png or .exr");
      check_destination(output.path);
    }

    const RenderOptions options{arguments_.dispatch_ms / 1e3,
                                [&](uint64_t done, uint64_t total) { console_.progress(path, done, total); }};
    Rendering rendering = render(device(), std::move(loaded.scene), settings, options);
    const RenderStats& stats = rendering.stats;

    const Stopwatch writing;
    const Image image = develop(std::exchange(rendering.film, {}));
    const ExitCode code = write_images(image, settings, outputs);
    times.write = writing.seconds();
    times.total = job.seconds();
    if (code == ExitCode::done) summarize(outputs, settings, stats);
    if (!arguments_.stats.empty()) write_stats(stats_line(path, device().info(), settings, stats, times));
    return code;
  }

  bool has_device() const { return device_.has_value(); }

 private:
  Device& device() {
    if (!device_) {
      device_.emplace(arguments_.device, console_.notices());
      install_signal_handlers();
      const auto advice = missing_gpu_driver_advice(discover_devices().infos);
      if (advice && arguments_.device == "auto") console_.notice(*advice);
    }
    return *device_;
  }

  // The render is paid for, so one output's failure does not cost the others.
  ExitCode write_images(const Image& image, const Settings& settings, const std::vector<Output>& outputs) {
    install_signal_handlers();
    ExitCode result = ExitCode::done;
    for (const Output& output : outputs) {
      const ExitCode code = reporting_failure(console_, [&] {
        write_destination(output.path, encode_image(image, output.format, settings.output));
        return ExitCode::done;
      });
      if (result == ExitCode::done) result = code;
    }
    return result;
  }

  void summarize(const std::vector<Output>& outputs, const Settings& settings, const RenderStats& stats) {
    if (stats.counts.rejected_samples > 0)
      console_.notice(concat(stats.counts.rejected_samples, " samples were not finite, and were dropped"));
    console_.notice(
        concat(outputs.front().path.string(), outputs.size() > 1 ? " and more" : "", ": ", settings.width, "x",
               settings.height, " at ", settings.spp, " spp in ", format_duration(stats.render_seconds), ", ",
               format_rate(double(stats.counts.paths) / stats.render_seconds), " on ", device().info().name));
  }

  // A file is written afresh after each scene, so that it is whole whenever the batch stops.
  void write_stats(const std::string& line) {
    stats_lines_ += line;
    write_destination(arguments_.stats, arguments_.stats == standard_output ? line : stats_lines_);
  }

  const Arguments& arguments_;
  Console& console_;
  std::optional<Device> device_;
  std::string stats_lines_;
};

}  // namespace

ExitCode run_render(const Arguments& arguments, Console& console) {
  const std::vector<std::vector<Output>> outputs = plan_outputs(arguments);
  if (!arguments.stats.empty()) check_destination(arguments.stats);

  BatchRenderer renderer(arguments, console);
  ExitCode first_failure = ExitCode::done;
  for (size_t i = 0; i < arguments.scenes.size(); i++) {
    const ExitCode code =
        reporting_failure(console, [&] { return renderer.render_scene(arguments.scenes[i], outputs[i]); });
    if (first_failure == ExitCode::done) first_failure = code;
    // These would be the same for every other scene.
    if (code == ExitCode::usage || (code == ExitCode::device && !renderer.has_device())) break;
  }
  return first_failure;
}

}  // namespace raykiln
