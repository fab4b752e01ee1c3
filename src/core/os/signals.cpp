#include "core/os/signals.h"

#include <atomic>
#include <cstdlib>

#include "core/os/files.h"
#include "core/stopwatch.h"

namespace raykiln {
namespace {

std::atomic<int> received_signal = 0, deferrals = 0;

void stop_if_requested() {
  if (stop_is_requested()) exit_at_once(128 + received_signal);
}

}  // namespace

void take_signal(int number) {
  static const Stopwatch since_first;
  int none = 0;
  received_signal.compare_exchange_strong(none, number);
  // Launchers such as `timeout` send a signal twice. Only a later one is somebody who will not wait.
  constexpr double patience = 2;
  if (deferrals == 0 || since_first.seconds() >= patience) stop_if_requested();
}

DeferredStop::DeferredStop() { deferrals++; }

DeferredStop::~DeferredStop() {
  if (--deferrals == 0) stop_if_requested();
}

bool stop_is_requested() { return received_signal != 0; }

void exit_at_once(int code) {
  abandon_pending_writes();
  std::_Exit(code);
}

}  // namespace raykiln
