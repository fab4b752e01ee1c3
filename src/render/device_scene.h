// A packed scene in a device's memory.
#pragma once

#include "device/device.h"
#include "pack/packed_scene.h"

namespace raykiln {

class DeviceScene {
 public:
  // Frees each array of the host as soon as the device has it. What is built on the device keeps to `dispatch_seconds`.
  DeviceScene(Device& device, PackedScene packed, double dispatch_seconds = 0.05);

  const FrameRecord& frame() const { return frame_; }
  const Features& features() const { return features_; }
  uint64_t bytes() const { return bytes_; }
  std::string_view accel() const {
    return features_.grid ? "grid" : features_.bvh ? "bvh" : features_.voxels ? "octree" : "list";
  }
  // The seconds of each dispatch that building took.
  const std::vector<double>& dispatches() const { return dispatches_; }
  // The part of the constructor's time that went on compiling the kernels that build.
  double compile_seconds() const { return compile_seconds_; }

  // Sets a kernel's SCENE_PARAMETERS, and returns the index of the parameter after them.
  cl_uint bind(cl::Kernel& kernel) const;

 private:
  struct Buffers {
    cl::Buffer frame;
#define DECLARE(Type, name) cl::Buffer name;
    SCENE_ARRAYS(DECLARE)
#undef DECLARE
  };

  void fill_grid(Device& device, const GridPlan& plan, double dispatch_seconds);

  FrameRecord frame_;
  Features features_;
  Buffers buffers_;
  uint64_t bytes_ = 0;
  std::vector<double> dispatches_;
  double compile_seconds_ = 0;
};

}  // namespace raykiln
