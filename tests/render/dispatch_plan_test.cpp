#include "render/dispatch_plan.h"

#include <algorithm>
#include <deque>
#include <functional>

#include "support/catch.h"

using namespace raykiln;

namespace {

struct SimulatedDevice {
  double paths_per_second, launch_seconds;
  uint64_t fewest_paths;

  double seconds_for(const Batch& batch) const {
    return launch_seconds + double(std::max(batch.paths(), fewest_paths)) / paths_per_second;
  }
};

constexpr SimulatedDevice slow_cpu{2e5, 1e-4, 32}, cpu{2e7, 1e-4, 256}, gpu{5e9, 2e-5, 16896};

struct Simulation {
  double seconds = 0, longest = 0;
  size_t dispatches = 0;
  bool covers_every_sample_once = true;
};

// As in a render, a batch is planned while the one before it still runs. `cost` scales the time of each dispatch.
Simulation simulate(
    SimulatedDevice device, uint32_t pixels, uint32_t samples, double target,
    const std::function<double(size_t)>& cost = [](size_t) { return 1; }) {
  DispatchPlan plan(pixels, samples, {target, device.fewest_paths});
  Simulation result;
  std::deque<Batch> in_flight;
  Batch expected;
  while (true) {
    for (std::optional<Batch> batch; in_flight.size() < 2 && (batch = plan.next());) in_flight.push_back(*batch);
    if (in_flight.empty()) break;
    const Batch batch = in_flight.front();
    in_flight.pop_front();

    if (expected.first_slot == 0) expected.sample_count = batch.sample_count;
    result.covers_every_sample_once &= batch.first_slot == expected.first_slot && batch.paths() > 0 &&
                                       batch.first_sample == expected.first_sample &&
                                       batch.sample_count == expected.sample_count;
    expected.first_slot += batch.slot_count;
    if (expected.first_slot == pixels) expected = {.first_sample = batch.first_sample + batch.sample_count};

    const double seconds = device.seconds_for(batch) * cost(result.dispatches++);
    plan.record(batch, seconds);
    result.seconds += seconds;
    result.longest = std::max(result.longest, seconds);
  }
  result.covers_every_sample_once &= expected.first_slot == 0 && expected.first_sample == samples;
  return result;
}

}  // namespace

TEST_CASE("a plan hands out every sample once in dispatches near the target") {
  const std::pair<uint32_t, uint32_t> jobs[] = {{1, 1},           {1, 1'000'000},    {37 * 23, 7},
                                                {64 * 48, 65536}, {1280 * 720, 128}, {7680 * 4320, 3}};
  for (const SimulatedDevice& device : {slow_cpu, cpu, gpu})
    for (const auto& job : jobs)
      for (const double target : {0.01, 0.05}) {
        CAPTURE(device.paths_per_second, job.first, job.second, target);
        const Simulation render = simulate(device, job.first, job.second, target);
        CHECK(render.covers_every_sample_once);
        CHECK(render.longest <= 1.1 * target);
      }
}

TEST_CASE("the largest sample count does not overflow a plan") {
  CHECK(simulate({1e13, 0, 1024}, 4096, 1 << 30, 2).covers_every_sample_once);
  CHECK(simulate({1e13, 0, 1024}, 1 << 28, 4096, 2).covers_every_sample_once);
}

TEST_CASE("splitting at 50 ms costs under 3 % against dispatches of 2 s") {
  for (const uint32_t pixels : {1u, 64u * 48, 1280u * 720, 7680u * 4320})
    for (const SimulatedDevice& device : {cpu, gpu}) {
      CAPTURE(pixels, device.paths_per_second);
      const auto samples = uint32_t(std::min(10 * device.paths_per_second / pixels, 1e9));
      CHECK(simulate(device, pixels, samples, 0.05).seconds < 1.03 * simulate(device, pixels, samples, 2).seconds);
    }
}

TEST_CASE("a plan stays under four times the target when the cost jumps about") {
  const auto jumpy = [](size_t dispatch) { return dispatch * 7 % 11 < 5 ? 1 : 3.5; };
  for (const SimulatedDevice& device : {cpu, gpu})
    CHECK(simulate(device, 1280 * 720, 2048, 0.05, jumpy).longest < 4 * 0.05);
}

TEST_CASE("a budget shrinks at once and grows with care") {
  const DispatchLimits limits{0.05, 100};
  CHECK(next_budget(1'000'000, 1'000'000, 0.5, limits) == Approx(100'000).margin(1));
  CHECK(next_budget(1000, 1000, 1e-6, limits) == 4000);
  CHECK(next_budget(1000, 1000, 0, limits) == 4000);
  CHECK(next_budget(1000, 1000, 60, limits) == 100);
}

TEST_CASE("a plan ends even where a launch alone takes longer than the target") {
  CHECK(simulate({2e7, 0.1, 256}, 37 * 23, 16, 0.05).covers_every_sample_once);
}
