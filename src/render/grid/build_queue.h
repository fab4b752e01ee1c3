// Runs the kernels of kernels/build, in dispatches that keep to a time limit.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "device/device.h"

namespace raykiln {

// Long runs for single work-items suit a CPU. Tiles for work-groups suit a GPU, and need groups of SORT_GROUP_SIZE.
enum class BuildShape { runs, tiles };

class BuildQueue {
 public:
  // How a kernel's elements are dealt out.
  struct Work {
    uint32_t count, run_length;
    uint32_t group_size = 0;  // any when 0
  };

  // Compiles the kernels. It falls back to runs where the device cannot have tiles.
  BuildQueue(Device& device, double dispatch_seconds, BuildShape shape);
  BuildQueue(Device& device, double dispatch_seconds);

  const Device& device() const { return device_; }
  BuildShape shape() const { return shape_; }

  // For a kernel whose elements do not depend on each other.
  Work each_of(uint32_t count) const { return {count, shape_ == BuildShape::runs ? 8192U : 1U}; }

  // `arguments` follow the kernel's RUN_PARAMETERS.
  template <class... Arguments>
  void run(const std::string& name, Work work, const Arguments&... arguments) {
    Step& step = step_named(name);
    set_arguments(step.kernel, 1, work.run_length, work.count, arguments...);
    launch(step, work);
  }

  // Waits for the device, and returns the seconds of each dispatch so far.
  const std::vector<double>& finish();

 private:
  struct Step {
    cl::Kernel kernel;
    uint64_t budget = 0;  // elements in one dispatch
  };

  Step& step_named(const std::string& name);
  void launch(Step& step, Work work);

  const Device& device_;
  double dispatch_seconds_;
  BuildShape shape_;
  cl::Program program_;
  std::map<std::string, Step> steps_;
  std::vector<Dispatch> in_flight_;
  std::vector<double> dispatches_;
};

}  // namespace raykiln
