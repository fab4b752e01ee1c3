// Renders inputs one after another, on devices that are opened once, when the first input needs them.
#pragma once

#include "job/failure.h"
#include "job/input_guard.h"
#include "job/input_opener.h"
#include "job/job_options.h"
#include "job/outputs.h"
#include "render/device_pool.h"

namespace raykiln {

class BatchJob {
 public:
  // Throws where the names of the outputs cannot work, as far as that shows before any input is read.
  BatchJob(const JobOptions& options, Reporter& reporter);

  // An input that fails is reported, and does not cost the others. Returns the first failure.
  Failure run();

  // Whether a device is still compiling for a picture that is over. Destroying the job would wait for that.
  bool has_busy_device() const { return devices_ && devices_->is_busy(); }

 private:
  Failure render_input(OpenedInput input);
  DevicePool& devices();
  void write_stats(const std::string& line);

  const JobOptions& options_;
  Reporter& reporter_;
  NameRegister names_;
  InputGuard inputs_;
  std::optional<DevicePool> devices_;
  std::string stats_lines_;
};

}  // namespace raykiln
