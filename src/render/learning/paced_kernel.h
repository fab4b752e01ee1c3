// A kernel that does a range of like items, in dispatches that keep to the limit.
#pragma once

#include "render/learning/workbench.h"

namespace raykiln {

class PacedKernel {
 public:
  // A plain kernel is compiled once for all scenes, with one lane. The others are compiled for the scene.
  enum class Kind { plain, scene, scene_in_one_lane };

  // `source` is a file of the kernels. The kernel's parameters are the first item, the count, and then the scene's,
  // unless it is plain.
  PacedKernel(Workbench& bench, std::string_view source, const char* name, Kind kind);

  // `arguments` are for the kernel's remaining parameters.
  template <class... Arguments>
  void run(uint32_t count, const Arguments&... arguments) {
    set_arguments(kernel_, takes_scene_ ? bench_.scene.bind(kernel_, 2) : 2, arguments...);
    dispatch(count);
  }

 private:
  void dispatch(uint32_t count);
  double launch(uint32_t first, uint32_t count);

  Workbench& bench_;
  bool takes_scene_, has_run_ = false;
  uint32_t lanes_;
  cl::Kernel kernel_;
  size_t group_size_;
  Pace pace_;
};

}  // namespace raykiln
