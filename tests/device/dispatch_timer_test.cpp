// A simulated device with two dispatches in flight, which Pace sizes from what the timer makes of its clock.
#include "device/dispatch_timer.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>

#include "render/pace.h"
#include "support/catch.h"

using namespace raykiln;

namespace {

using DeviceClock = std::function<std::optional<ClockReading>(ClockReading truth)>;

struct ClockedMachine {
  DeviceClock clock = [](ClockReading truth) { return truth; };
  double late_waking = 0;     // of the host, at every third dispatch
  double other_programs = 0;  // what each dispatch waits for
};

struct TimedRun {
  double longest = 0, last = 0, largest_error = 0;
};

constexpr double timed_target = 0.05;

TimedRun run_clocked(const ClockedMachine& machine) {
  constexpr double seconds_per_path = 1e-7, nap = 1e-4;
  struct Launched {
    uint64_t paths;
    double time, start, end;
  };
  DispatchTimer timer;
  Pace pace({timed_target, 100});
  std::deque<Launched> queue;
  TimedRun run;
  double now = 1, free_from = 0;
  for (int i = 0; i < 100; i++) {
    while (queue.size() < 2) {
      const double start = std::max(now, free_from) + machine.other_programs + 1e-5;
      free_from = start + double(pace.budget()) * seconds_per_path;
      queue.push_back({pace.budget(), now, start, free_from});
    }
    const Launched oldest = queue.front();
    queue.pop_front();
    if (i % 3 == 2) now += machine.late_waking;
    double unfinished = 0;
    for (; now < oldest.end; now += nap) unfinished = now;
    run.last = oldest.end - oldest.start;
    const double seconds = timer.seconds_run({oldest.time, oldest.time, unfinished, now},
                                             machine.clock({run.last, oldest.end - oldest.time}));
    pace.record(oldest.paths, seconds);
    run.longest = std::max(run.longest, run.last);
    run.largest_error = std::max(run.largest_error, std::abs(seconds - run.last));
  }
  return run;
}

const DeviceClock slow_clock = [](ClockReading truth) {
  return ClockReading{truth.running / 42, truth.last_launch_to_end / 42};
};

}  // namespace

TEST_CASE("an honest clock is taken at its word on a late host and a shared device") {
  for (const double late_waking : {0.0, 0.003, 0.4})
    for (const double other_programs : {0.0, 0.002, 0.2}) {
      CAPTURE(late_waking, other_programs);
      CHECK(run_clocked({.late_waking = late_waking, .other_programs = other_programs}).largest_error == 0);
    }
}

TEST_CASE("dispatches reach their target and keep to it under a broken clock") {
  const std::pair<const char*, DeviceClock> clocks[] = {
      {"slow", slow_clock},
      {"short",
       [](ClockReading truth) {
         return ClockReading{truth.running / 42, truth.last_launch_to_end - truth.running * 41 / 42};
       }},
      {"fast",
       [](ClockReading truth) {
         return ClockReading{truth.running * 42, 0};
       }},
      {"stopped",
       [](ClockReading) {
         return ClockReading{0, 0};
       }},
      {"absent", [](ClockReading) { return std::nullopt; }},
      {"slow after a while",
       [count = 0](ClockReading truth) mutable { return ++count < 50 ? truth : slow_clock(truth); }}};
  for (const auto& clock : clocks) {
    INFO(clock.first);
    const TimedRun run = run_clocked({clock.second});
    CHECK(run.longest < 1.6 * timed_target);
    CHECK(run.last > 0.9 * timed_target);
  }
}

TEST_CASE("a slow clock still times the dispatches that a late host slept through") {
  const TimedRun run = run_clocked({slow_clock, 0.4});
  CHECK(run.longest < 1.6 * timed_target);
  CHECK(run.last > 0.9 * timed_target);
}
