#include "render/grid/build_queue.h"

#include <algorithm>
#include <array>

#include "core/integers.h"
#include "render/pace.h"
#include "shared/grid_records.h"

namespace raykiln {
namespace {

// What even a slow device gets through in a second on each compute unit, until a kernel has been timed.
constexpr double cautious_elements_per_second = 2e6;
// The cost of an element varies along an array, as where fresh memory begins.
constexpr double share_of_limit = 0.5;
constexpr size_t most_in_flight = 8;

cl::Program compile(Device& device, BuildShape shape) {
  return device.build(concat("#include \"build/grid.cl\"\n#include \"build/scan.cl\"\n#include \"build/sort_",
                             shape == BuildShape::runs ? "runs" : "tiles", ".cl\"\n"),
                      "-w");
}

bool allows_tiles(Device& device) {
  return device.info().max_group_size >= SORT_GROUP_SIZE &&
         std::ranges::all_of(std::array{"count_digits", "move_pairs"}, [&](const char* name) {
           return device.group_size({compile(device, BuildShape::tiles), name}, SORT_GROUP_SIZE) == SORT_GROUP_SIZE;
         });
}

}  // namespace

BuildQueue::BuildQueue(Device& device, double dispatch_seconds, BuildShape shape)
    : device_(device),
      dispatch_seconds_(dispatch_seconds),
      shape_(shape == BuildShape::tiles && allows_tiles(device) ? shape : BuildShape::runs),
      program_(compile(device, shape_)) {}

BuildQueue::BuildQueue(Device& device, double dispatch_seconds)
    : BuildQueue(device, dispatch_seconds,
                 device.info().kind == DeviceKind::cpu ? BuildShape::runs : BuildShape::tiles) {}

BuildQueue::Step& BuildQueue::step_named(const std::string& name) {
  Step& step = steps_[name];
  if (step.kernel() == nullptr) {
    const double elements = cautious_elements_per_second * device_.info().compute_units * dispatch_seconds_;
    step.kernel = cl::Kernel(program_, name.c_str());
    step.budget = uint64_t(std::min(elements, 0x1p32));
  }
  return step;
}

void BuildQueue::launch(Step& step, Work work) {
  const size_t group_size =
      work.group_size > 0 ? work.group_size : device_.group_size(step.kernel, shape_ == BuildShape::runs ? 1 : 128);
  const uint64_t per_group = group_size * work.run_length, groups = divide_up(work.count, per_group);
  const uint64_t units = device_.info().compute_units;
  for (uint64_t done = 0; done < groups;) {
    const uint64_t affordable = std::max<uint64_t>(step.budget / per_group / units, 1) * units;
    const uint64_t taken = std::min(affordable, groups - done);
    step.kernel.setArg(0, uint32_t(done * group_size));
    in_flight_.push_back(device_.launch(step.kernel, taken * group_size, group_size));
    done += taken;
    // Waiting for a small dispatch would take longer than it does, and its time says little.
    if (taken * most_in_flight > affordable)
      step.budget =
          next_budget(step.budget, taken * per_group, finish().back(), {share_of_limit * dispatch_seconds_, 1});
    else if (in_flight_.size() == most_in_flight)
      finish();
  }
}

const std::vector<double>& BuildQueue::finish() {
  for (const Dispatch& dispatch : in_flight_) dispatches_.push_back(device_.wait(dispatch));
  in_flight_.clear();
  return dispatches_;
}

}  // namespace raykiln
