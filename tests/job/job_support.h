// Running a job in the tests' own process.
#pragma once

#include <mutex>

#include "core/os/process.h"
#include "formats/sequence_support.h"
#include "job/batch_job.h"
#include "support/errors.h"
#include "support/workplace.h"

namespace raykiln::test {

class Recorder : public Reporter {
 public:
  void error(const std::string& message) override { note(errors, message); }
  void warning(const std::string& message) override {
    if (is_strict) throw input_error(message);
    note(warnings, message);
  }
  void notice(const std::string& /*message*/) override {}
  void progress(const std::string& /*input*/, uint64_t paths_done, double /*share*/) override {
    on_progress(paths_done);
  }
  void finished(const JobStats& of_input) override { stats = of_input; }
  bool wants_stop() const override { return stops; }

  std::string errors, warnings;
  JobStats stats;
  bool is_strict = false, stops = false;
  std::function<void(uint64_t paths_done)> on_progress = [](uint64_t) {};

 private:
  void note(std::string& lines, const std::string& message) {
    const std::lock_guard lock(mutex_);
    lines += message + "\n";
  }

  std::mutex mutex_;
};

// The names are the workplace's. Each of the `settings` is as in "spp=4".
inline JobOptions job_in(const Workplace& place, std::string_view inputs, std::string_view outputs,
                         std::string_view settings = {}) {
  JobOptions options;
  for (const std::string& name : words(inputs)) options.inputs.push_back(place.path() / name);
  for (const std::string& name : words(outputs)) options.outputs.push_back(place.path() / name);
  options.load.flags = with_flags(replace_all(std::string(settings), "=", " ")).flags;
  if (const std::string device = environment_variable("RAYKILN_DEVICE"); !device.empty()) options.device = device;
  return options;
}

inline Failure run_job(const JobOptions& options, Recorder& recorder) {
  Failure failure;
  keep_first(failure, attempt(recorder, [&] { failure = BatchJob(options, recorder).run(); }));
  return failure;
}

// Throws, with the job's message, unless it succeeds.
inline uint32_t frames_rendered(const JobOptions& options) {
  Recorder recorder;
  if (run_job(options, recorder)) throw std::runtime_error(recorder.errors);
  return recorder.stats.frames;
}

// The message of a job that is refused as a usage error.
inline std::string refusal_of(const JobOptions& options) {
  Recorder recorder;
  return run_job(options, recorder) == FaultKind::usage ? recorder.errors : "(not refused so)";
}

}  // namespace raykiln::test
