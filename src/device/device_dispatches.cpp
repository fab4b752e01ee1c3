// The part of Device that launches kernels, waits for them and times them.
#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>

#include "core/integers.h"
#include "device/device.h"

namespace raykiln {
namespace {

// Between two of the device's time stamps. Empty if the driver has none, or they run backwards.
std::optional<double> seconds_to_end(const cl::Event& event, cl_profiling_info since) {
  cl_ulong from = 0, to = 0;
  if (clGetEventProfilingInfo(event(), since, sizeof from, &from, nullptr) != CL_SUCCESS ||
      clGetEventProfilingInfo(event(), CL_PROFILING_COMMAND_END, sizeof to, &to, nullptr) != CL_SUCCESS || to < from)
    return std::nullopt;
  return 1e-9 * double(to - from);
}

// Puts each dispatch's time into `seconds`.
std::optional<ClockReading> read_clock(std::span<const Dispatch> dispatches, double since_last_launch,
                                       std::vector<double>& seconds) {
  double total = 0;
  for (const Dispatch& dispatch : dispatches) {
    const std::optional<double> running = seconds_to_end(dispatch.event, CL_PROFILING_COMMAND_START);
    if (!running) return std::nullopt;
    total += seconds.emplace_back(*running);
  }
  const double launch_to_end = seconds_to_end(dispatches.back().event, CL_PROFILING_COMMAND_QUEUED).value_or(0);
  return ClockReading{total, launch_to_end < 2 * since_last_launch ? launch_to_end : 0};
}

}  // namespace

Dispatch Device::launch(const cl::Kernel& kernel, size_t items, size_t group_size) const {
  Dispatch dispatch{.before_launch = host_clock_.seconds()};
  const size_t groups = divide_up(items, group_size);
  queue_.enqueueNDRangeKernel(kernel, cl::NullRange, groups * group_size, group_size, nullptr, &dispatch.event);
  queue_.flush();
  dispatch.after_launch = host_clock_.seconds();
  return dispatch;
}

// Polling shows how long a dispatch took at least, and NVIDIA's driver would spin in clWaitForEvents. Naps that grow
// with the wait cost a few percent of it at most.
double Device::watch(const cl::Event& event, double harmless_delay) const {
  if (timer_.trusts_device() && info_.kind == DeviceKind::cpu) return 0;
  const double start = host_clock_.seconds(), shortest_nap = timer_.trusts_device() ? harmless_delay : 0;
  double unfinished = 0;
  for (double now = start; event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE;
       now = host_clock_.seconds()) {
    unfinished = now;
    const double nap = std::max(std::clamp((now - start) / 16, 20e-6, 1e-3), shortest_nap);
    std::this_thread::sleep_for(std::chrono::duration<double>(nap));
  }
  return unfinished;
}

std::vector<double> Device::wait(std::span<const Dispatch> dispatches, double harmless_delay) const {
  const double unfinished = watch(dispatches.back().event, harmless_delay);
  dispatches.back().event.wait();
  const Sighting seen{dispatches.front().before_launch, dispatches.back().after_launch, unfinished,
                      host_clock_.seconds()};
  for (const Dispatch& earlier : dispatches.first(dispatches.size() - 1)) earlier.event.wait();  // throws if it failed

  std::vector<double> seconds;
  const auto reading = read_clock(dispatches, seen.finished - dispatches.back().before_launch, seconds);
  const double total = timer_.seconds_run(seen, reading);
  if (!reading || reading->running == 0) return std::vector(dispatches.size(), total / double(dispatches.size()));
  for (double& share : seconds) share *= total / reading->running;
  return seconds;
}

}  // namespace raykiln
