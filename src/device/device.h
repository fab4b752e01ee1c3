// One open device: its memory, its programs and its queue.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/stopwatch.h"
#include "device/device_info.h"
#include "device/dispatch_timer.h"
#include "device/opencl.h"

namespace raykiln {

// The driver refused the kernels' source, which another device's may well take.
struct CompileError : Error {
  explicit CompileError(const Error& error) : Error(error) {}
};

// A launch of a kernel, and when it was made by the host's clock.
struct Dispatch {
  cl::Event event;
  double before_launch = 0, after_launch = 0;
};

class Device {
 public:
  // Opens a device on a context of its own. `notice` hears of compiles and of trouble with the cache.
  Device(DeviceInfo info, MessageSink notice);
  // The one that choose_device picks for `request`.
  Device(std::string_view request, MessageSink notice);

  const DeviceInfo& info() const { return info_; }
  const cl::CommandQueue& queue() const { return queue_; }

  // Compiles OpenCL C 1.2 that may include the embedded kernels, unless this process or the cache has it already.
  cl::Program build(std::string_view source, const std::string& options);

  // Zeroed memory. `purpose` names it in the error when it is more than the device allows.
  cl::Buffer allocate(size_t bytes, std::string_view purpose) const;
  // Quicker, for what is written before it is read.
  cl::Buffer allocate_unset(size_t bytes, std::string_view purpose) const;

  void fill_with_zeros(const cl::Buffer& buffer) const;

  // A read-only copy. An empty vector gives a valid buffer too.
  template <class T>
  cl::Buffer upload(const std::vector<T>& values, std::string_view purpose) const {
    return upload_bytes(std::as_bytes(std::span(values)), purpose);
  }

  // Replaces a small part of a buffer.
  template <class T>
  void overwrite(const cl::Buffer& buffer, const std::vector<T>& values, size_t first = 0) const {
    if (!values.empty())
      queue_.enqueueWriteBuffer(buffer, CL_TRUE, first * sizeof(T), values.size() * sizeof(T), values.data());
  }

  template <class T>
  void download(const cl::Buffer& buffer, size_t first, std::span<T> values) const {
    if (!values.empty())
      queue_.enqueueReadBuffer(buffer, CL_TRUE, first * sizeof(T), values.size_bytes(), values.data());
  }

  template <class T>
  std::vector<T> download(const cl::Buffer& buffer, size_t count, size_t first = 0) const {
    std::vector<T> values(count);
    download(buffer, first, std::span(values));
    return values;
  }

  // The largest work-group size up to `wanted` that the kernel can have here.
  size_t group_size(const cl::Kernel& kernel, size_t wanted) const;
  // For a kernel whose work-items go separate ways. A CPU gains nothing from running those in groups.
  size_t divergent_group_size(const cl::Kernel& kernel, size_t on_gpu = 64) const {
    return group_size(kernel, info().kind == DeviceKind::cpu ? 1 : on_gpu);
  }

  // Starts `items` work-items, rounded up to whole groups.
  Dispatch launch(const cl::Kernel& kernel, size_t items, size_t group_size) const;

  // Waits for a launch without keeping a core busy, and returns the seconds that it ran for, whatever the state of the
  // device's clock. Launches are waited for in their order.
  double wait(const Dispatch& dispatch) const { return wait({&dispatch, 1}, 0)[0]; }
  // For launches in a row that are too short to watch one by one. It may return `harmless_delay` seconds late.
  std::vector<double> wait(std::span<const Dispatch> dispatches, double harmless_delay) const;

 private:
  // Returns when the event was last seen unfinished, or 0.
  double watch(const cl::Event& event, double harmless_delay) const;
  void check_allocation(size_t bytes, std::string_view purpose) const;
  cl::Buffer upload_bytes(std::span<const std::byte> contents, std::string_view purpose) const;
  cl::Program load_binary(const std::string& key, const std::string& options) const;
  cl::Program compile(const std::string& source, const std::string& options) const;
  void store_binary(const std::string& key, const cl::Program& program);

  DeviceInfo info_;
  cl::Device handle_;
  cl::Context context_;
  cl::CommandQueue queue_;
  MessageSink notice_;
  std::map<std::string, cl::Program> programs_;
  bool has_compiled_ = false, cache_is_writable_ = true;
  Stopwatch host_clock_;
  mutable DispatchTimer timer_;
};

// Sets a kernel's arguments from `first` on, and returns the index after the last.
template <class... Arguments>
cl_uint set_arguments(cl::Kernel& kernel, cl_uint first, const Arguments&... arguments) {
  (kernel.setArg(first++, arguments), ...);
  return first;
}

}  // namespace raykiln
