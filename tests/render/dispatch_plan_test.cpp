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

constexpr SimulatedDevice slow_cpu{2e5, 1e-4, 32}, fast_cpu{2e7, 1e-4, 256}, fast_gpu{5e9, 2e-5, 16896};

struct Simulation {
  double seconds = 0, longest = 0;
  bool covers_every_sample_once = true;
  uint32_t fewest_samples = 0, most_samples = 0;
};

struct Lane {
  SimulatedDevice device;
  Pace pace;
  std::deque<Batch> in_flight;
  double started = 0;
};

// Sorted by sample, the batches that hold a slot must follow each other without a gap.
bool covers_once(std::vector<Batch> batches, const DispatchPlan& plan, uint32_t pixels) {
  std::sort(batches.begin(), batches.end(),
            [](const Batch& a, const Batch& b) { return a.first_sample < b.first_sample; });
  for (const uint32_t slot : {0u, pixels / 7, pixels / 2, pixels - 1}) {
    uint32_t next = 0;
    for (const Batch& batch : batches) {
      if (slot < batch.first_slot || slot >= batch.first_slot + batch.slot_count) continue;
      if (batch.first_sample != next) return false;
      next += batch.sample_count;
    }
    if (next != plan.samples_at(slot)) return false;
  }
  return std::all_of(batches.begin(), batches.end(), [&](const Batch& batch) {
    return batch.paths() > 0 && batch.first_slot + batch.slot_count <= pixels;
  });
}

// As in a render, a batch is planned while the one before it still runs. `cost` scales the time of each dispatch.
Simulation simulate(
    const std::vector<SimulatedDevice>& devices, uint32_t pixels, uint32_t samples, double target,
    Deadlines deadlines = {}, const std::function<double(size_t)>& cost = [](size_t) { return 1; }) {
  DispatchPlan plan(pixels, 0, samples, deadlines);
  std::deque<Lane> lanes;
  for (const SimulatedDevice& device : devices)
    plan.add_device(lanes.emplace_back(Lane{device, Pace({target, device.fewest_paths})}).pace);
  Simulation result;
  std::vector<Batch> done;
  const auto refill = [&](size_t i) {
    for (std::optional<Batch> batch; lanes[i].in_flight.size() < 2 && (batch = plan.next(i, result.seconds));)
      lanes[i].in_flight.push_back(*batch);
  };
  const auto end_of = [&](const Lane& lane) {
    return lane.in_flight.empty() ? infinity
                                  : lane.started + lane.device.seconds_for(lane.in_flight[0]) * cost(done.size());
  };
  for (size_t i = 0; i < lanes.size(); i++) refill(i);
  while (true) {
    const auto lane = std::min_element(lanes.begin(), lanes.end(),
                                       [&](const Lane& a, const Lane& b) { return end_of(a) < end_of(b); });
    if (lane->in_flight.empty()) break;
    result.seconds = end_of(*lane);
    result.longest = std::max(result.longest, result.seconds - lane->started);
    plan.record(lane - lanes.begin(), lane->in_flight[0], result.seconds - lane->started, result.seconds);
    lane->started = result.seconds;
    done.push_back(lane->in_flight[0]);
    lane->in_flight.pop_front();
    refill(lane - lanes.begin());
  }
  result.most_samples = plan.samples_at(0);
  result.fewest_samples = plan.samples_at(pixels - 1);
  result.covers_every_sample_once =
      covers_once(done, plan, pixels) && (deadlines.end < infinity || result.fewest_samples == samples);
  return result;
}

}  // namespace

TEST_CASE("a plan hands out every sample once in dispatches near the target") {
  const std::pair<uint32_t, uint32_t> jobs[] = {{1, 1},           {1, 1'000'000},    {37 * 23, 7},
                                                {64 * 48, 65536}, {1280 * 720, 128}, {7680 * 4320, 3}};
  for (const SimulatedDevice& device : {slow_cpu, fast_cpu, fast_gpu})
    for (const auto& job : jobs)
      for (const double target : {0.01, 0.05}) {
        CAPTURE(device.paths_per_second, job.first, job.second, target);
        const Simulation render = simulate({device}, job.first, job.second, target);
        CHECK(render.covers_every_sample_once);
        CHECK(render.longest <= 1.1 * target);
      }
}

TEST_CASE("the largest sample count does not overflow a plan") {
  CHECK(simulate({{1e13, 0, 1024}}, 4096, 1 << 30, 2).covers_every_sample_once);
  CHECK(simulate({{1e13, 0, 1024}}, 1 << 28, 4096, 2).covers_every_sample_once);
}

TEST_CASE("splitting at 50 ms costs under 3 % against dispatches of 2 s") {
  for (const uint32_t pixels : {1u, 64u * 48, 1280u * 720, 7680u * 4320})
    for (const SimulatedDevice& device : {fast_cpu, fast_gpu}) {
      CAPTURE(pixels, device.paths_per_second);
      const auto samples = uint32_t(std::min(10 * device.paths_per_second / pixels, 1e9));
      CHECK(simulate({device}, pixels, samples, 0.05).seconds < 1.03 * simulate({device}, pixels, samples, 2).seconds);
    }
}

TEST_CASE("a plan stays under four times the target when the cost jumps about") {
  const auto jumpy = [](size_t dispatch) { return dispatch * 7 % 11 < 5 ? 1 : 3.5; };
  for (const SimulatedDevice& device : {fast_cpu, fast_gpu})
    CHECK(simulate({device}, 1280 * 720, 2048, 0.05, {}, jumpy).longest < 4 * 0.05);
}

TEST_CASE("a budget shrinks at once and grows with care") {
  const DispatchLimits limits{0.05, 100};
  CHECK(next_budget(1'000'000, 1'000'000, 0.5, limits) == Approx(100'000).margin(1));
  CHECK(next_budget(1000, 1000, 1e-6, limits) == 4000);
  CHECK(next_budget(1000, 1000, 0, limits) == 4000);
  CHECK(next_budget(1000, 1000, 60, limits) == 100);
}

TEST_CASE("a plan ends even where a launch alone takes longer than the target") {
  CHECK(simulate({{2e7, 0.1, 256}}, 37 * 23, 16, 0.05).covers_every_sample_once);
}

TEST_CASE("a slow device never holds up a fast one") {
  for (const uint32_t pixels : {1u, 64u * 48, 320u * 180, 1920u * 1080})
    for (const SimulatedDevice& helper : {slow_cpu, fast_cpu}) {
      CAPTURE(pixels, helper.paths_per_second);
      const auto samples = uint32_t(std::min(2 * fast_gpu.paths_per_second / pixels, 1e9));
      const Simulation together = simulate({fast_gpu, helper}, pixels, samples, 0.05);
      CHECK(together.covers_every_sample_once);
      CHECK(together.longest <= 1.1 * 0.05);
      CHECK(together.seconds < 1.02 * simulate({fast_gpu}, pixels, samples, 0.05).seconds);
    }
}

TEST_CASE("two equal devices take half the time") {
  for (const uint32_t pixels : {1u, 64u * 48, 1280u * 720}) {
    CAPTURE(pixels);
    const auto samples = uint32_t(4 * fast_cpu.paths_per_second / pixels);
    const Simulation together = simulate({fast_cpu, fast_cpu}, pixels, samples, 0.05);
    CHECK(together.covers_every_sample_once);
    CHECK(1.95 * together.seconds < simulate({fast_cpu}, pixels, samples, 0.05).seconds);
  }
}

TEST_CASE("a plan meets its deadline with about as many samples in every pixel") {
  for (const double end : {0.5, 10.0})
    for (const SimulatedDevice& device : {fast_cpu, fast_gpu}) {
      CAPTURE(end, device.paths_per_second);
      const Simulation render = simulate({device}, 1280 * 720, 1 << 30, 0.05, {.end = end});
      CHECK(render.covers_every_sample_once);
      CHECK(render.seconds == Approx(end).epsilon(0.01));
      CHECK(render.most_samples - render.fewest_samples <= 1 + render.fewest_samples / 20);
    }
}

TEST_CASE("every pixel gets one sample however near the deadline is") {
  CHECK(simulate({slow_cpu}, 1280 * 720, 100, 0.05, {.end = 1e-3}).fewest_samples == 1);
}
