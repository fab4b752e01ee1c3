#include "device/device.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/integers.h"
#include "core/stopwatch.h"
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

cl::Event Device::launch(const cl::Kernel& kernel, size_t items, size_t group_size) const {
  cl::Event event;
  const size_t groups = divide_up(items, group_size);
  queue_.enqueueNDRangeKernel(kernel, cl::NullRange, groups * group_size, group_size, nullptr, &event);
  queue_.flush();
  return event;
}

double Device::wait(const cl::Event& event) const {
  // NVIDIA's driver spins in clWaitForEvents. Naps that grow with the wait cost a few percent of it at most.
  const Stopwatch waited;
  while (info_.kind != DeviceKind::cpu && event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
    std::this_thread::sleep_for(std::chrono::duration<double>(std::clamp(waited.seconds() / 16, 20e-6, 1e-3)));
  event.wait();
  return 1e-9 * double(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                       event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
}

}  // namespace raykiln
