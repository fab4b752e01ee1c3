// A packed scene in a device's memory.
#pragma once

#include "accel/packed_scene.h"
#include "device/device.h"

namespace raykiln {

class DeviceScene {
 public:
  // Frees each array of the host as soon as the device has it.
  DeviceScene(const Device& device, PackedScene packed);

  const FrameRecord& frame() const { return frame_; }
  const Features& features() const { return features_; }
  uint64_t bytes() const { return bytes_; }

  // Sets a kernel's SCENE_PARAMETERS, and returns the index of the parameter after them.
  cl_uint bind(cl::Kernel& kernel) const;

 private:
  FrameRecord frame_;
  Features features_;
  std::vector<cl::Buffer> buffers_;
  uint64_t bytes_ = 0;
};

}  // namespace raykiln
