#include "render/device_scene.h"

namespace raykiln {

DeviceScene::DeviceScene(Device& device, PackedScene packed, double)
    : frame_(packed.frame), features_(packed.features) {
  const auto upload = [&]<class Record>(const std::vector<Record> records, const std::string& name) {
    buffers_.push_back(device.upload(records, "the scene's " + replace_all(name, "_", " ")));
    bytes_ += records.size() * sizeof(Record);
  };
  upload(std::vector{frame_}, "settings");
#define UPLOAD(Type, name) upload(std::move(packed.name), #name);
  SCENE_ARRAYS(UPLOAD)
#undef UPLOAD
}

cl_uint DeviceScene::bind(cl::Kernel& kernel) const {
  cl_uint index = 0;
  for (const cl::Buffer& buffer : buffers_) kernel.setArg(index++, buffer);
  return index;
}

}  // namespace raykiln
