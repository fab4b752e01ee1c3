#include <algorithm>

#include "cli/commands.h"
#include "cli/console_reporter.h"
#include "core/os/signals.h"
#include "job/batch_job.h"
#include "job/merge_job.h"

namespace raykiln {
namespace {

JobOptions job_options(const Arguments& arguments) {
  return {.inputs = arguments.scenes,
          .load = arguments.load,
          .outputs = arguments.outputs,
          .stats = arguments.stats,
          .checkpoint = arguments.checkpoint,
          .colorbar = arguments.colorbar,
          .mask = arguments.mask,
          .cameras = arguments.cameras,
          .stream = write_standard_output,
          .checkpoint_seconds = arguments.checkpoint_seconds,
          .preview_seconds = arguments.preview_seconds,
          .skip_existing = arguments.skip_existing,
          .device = arguments.device,
          .dispatch_seconds = arguments.dispatch_ms / 1e3,
          .placement = arguments.placement};
}

}  // namespace

ExitCode run_render(const Arguments& arguments, Console& console) {
  const JobOptions options = job_options(arguments);
  ConsoleReporter reporter(console);
  BatchJob batch(options, reporter);
  const ExitCode code = exit_code_of(batch.run());
  // A compile cannot be interrupted, and nobody needs it now.
  if (batch.has_busy_device()) exit_at_once(int(code));
  return code;
}

ExitCode run_merge(const Arguments& arguments, Console& console) {
  ConsoleReporter reporter(console);
  return exit_code_of(merge_films(job_options(arguments), reporter));
}

}  // namespace raykiln
