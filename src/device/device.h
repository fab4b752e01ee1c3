// One open device: its memory, its programs and its queue.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "device/device_info.h"
#include "device/opencl.h"

namespace raykiln {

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
  cl::Event launch(const cl::Kernel& kernel, size_t items, size_t group_size) const;

  // Waits for a launch without keeping a core busy, and returns the seconds that it ran for.
  double wait(const cl::Event& event) const;

 private:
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
  bool cache_is_writable_ = true;
};

// Sets a kernel's arguments from `first` on, and returns the index after the last.
template <class... Arguments>
cl_uint set_arguments(cl::Kernel& kernel, cl_uint first, const Arguments&... arguments) {
  (kernel.setArg(first++, arguments), ...);
  return first;
}

}  // namespace raykiln
