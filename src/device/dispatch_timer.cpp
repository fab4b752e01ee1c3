#include "device/dispatch_timer.h"

#include <algorithm>
#include <utility>

namespace raykiln {
namespace {

// Starting a dispatch and telling of its end take a driver less than this.
constexpr double driver_delay = 0.5e-3;

bool far_exceeds(double seconds, double other) { return seconds > 1.5 * other + driver_delay; }

}  // namespace

double DispatchTimer::seconds_run(const Sighting& seen, std::optional<ClockReading> reading) {
  const Sighting previous = std::exchange(previous_, seen);
  // How long they held the queue. A host that wakes late moves these apart, and makes neither wrong.
  const double at_least = seen.unfinished - std::max(seen.last_launched, previous.finished);
  const double at_most = seen.finished - std::max(seen.first_launched, previous.unfinished);

  if (!reading || reading->running <= 0 || far_exceeds(reading->running, seen.finished - seen.first_launched)) {
    trusts_device_ = false;
    return at_most;
  }
  const double running = reading->running;
  if (trusts_device_) {
    // One disagreement is most likely the host's doing, so it only brings a closer look at the next dispatch.
    trusts_device_ = !far_exceeds(at_most, running);
    return running;
  }

  // Time that went to other programs is on an honest clock too, as a wait in the queue.
  const bool outlived_its_end = seen.unfinished - seen.last_launched > reading->last_launch_to_end + driver_delay;
  const bool bounds_are_tight = !far_exceeds(at_most, at_least);
  if (outlived_its_end && far_exceeds(at_least, running)) {
    slowness_ = std::max(at_least / running, bounds_are_tight ? 1 : slowness_);
  } else if (at_least > 2 * driver_delay && at_least < 1.5 * running && !far_exceeds(at_most, running)) {
    slowness_ = 1;
    trusts_device_ = true;
  }
  return std::max(running, std::min(running * slowness_, at_most));
}

}  // namespace raykiln
