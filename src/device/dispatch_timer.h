// How long dispatches ran. A device's own clock is exact where it works, but Apple's shows a 42nd of the time, ROCm's
// can run backwards, and others show nothing. The host's clock always works, but only gives bounds: the host may wake
// late, and the device may first have served another program. This holds the one against the other. It knows no device.
#pragma once

#include <optional>

namespace raykiln {

// What the host saw of dispatches that it waited for together, in seconds of its own clock.
struct Sighting {
  double first_launched;  // before the driver was given the first
  double last_launched;   // after it had taken the last
  double unfinished;      // when they were last seen unfinished, or 0
  double finished;
};

// What the device's clock says of them, in seconds.
struct ClockReading {
  double running;
  double last_launch_to_end;  // includes the wait in the queue; 0 if unknown
};

class DispatchTimer {
 public:
  // Call it in the order in which they ran. From an honest clock, the result is just `reading->running`.
  double seconds_run(const Sighting& seen, std::optional<ClockReading> reading);

  // Whether the device's clock has been agreeing with the host's. Until it does, the host should look often.
  bool trusts_device() const { return trusts_device_; }

 private:
  Sighting previous_{};
  bool trusts_device_ = false;
  double slowness_ = 1;  // of the device's clock
};

}  // namespace raykiln
