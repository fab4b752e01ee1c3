#include "device/device.h"

#include <algorithm>

#include "device/choice.h"
#include "device/discovery.h"

namespace raykiln {

Device::Device(std::string_view request, MessageSink notice)
    : Device(choose_device(discover_devices().infos, request), std::move(notice)) {}

Device::Device(DeviceInfo info, MessageSink notice)
    : info_(std::move(info)),
      handle_(discover_devices().handles[info_.index]),
      context_(handle_),
      queue_(context_, handle_, CL_QUEUE_PROFILING_ENABLE),
      notice_(std::move(notice)) {}

size_t Device::group_size(const cl::Kernel& kernel, size_t wanted) const {
  return std::min({wanted, size_t(info_.max_group_size), kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(handle_)});
}

}  // namespace raykiln
