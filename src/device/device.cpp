#include "device/device.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "core/integers.h"
#include "core/stopwatch.h"
#include "device/discovery.h"
#include "device/kernel_source.h"
#include "device/program_cache.h"

namespace raykiln {

// Up to this size, zeros are copied from the host. That is as quick, and Oclgrind takes a filled buffer for
// uninitialised.
constexpr size_t small_buffer = size_t(1) << 20;

Device::Device(std::string_view request, MessageSink notice)
    : Device(choose_device(discover_devices().infos, request), std::move(notice)) {}

Device::Device(DeviceInfo info, MessageSink notice)
    : info_(std::move(info)),
      handle_(discover_devices().handles[info_.index]),
      context_(handle_),
      queue_(context_, handle_, CL_QUEUE_PROFILING_ENABLE),
      notice_(std::move(notice)) {}

cl::Program Device::build(std::string_view source, const std::string& options) {
  const std::string expanded = expand_includes(source);
  // Oclgrind cannot run the intrinsics that its own optimiser and inliner make, such as llvm.bitreverse.
  const char* workarounds = info_.platform == "Oclgrind" ? " -cl-opt-disable -DINLINE=static" : "";
  const std::string all_options = "-cl-std=CL1.2 " + options + workarounds;
  const std::string key = program_key(info_, expanded, all_options);
  cl::Program& program = programs_[key];
  if (program() == nullptr) program = load_binary(key, all_options);
  if (program() == nullptr) {
    notice_(concat("compiling kernels for ", info_.name, "; later runs take them from the cache"));
    program = compile(expanded, all_options);
    store_binary(key, program);
  }
  return program;
}

cl::Program Device::load_binary(const std::string& key, const std::string& options) const {
  const auto binary = load_cached_program(cache_folder(), key);
  if (!binary) return {};
  try {
    cl::Program program(context_, {handle_}, cl::Program::Binaries{{binary->begin(), binary->end()}});
    program.build({handle_}, options.c_str());
    return program;
  } catch (const cl::Error&) {
    return {};  // a driver may refuse its own earlier output
  }
}

cl::Program Device::compile(const std::string& source, const std::string& options) const {
  cl::Program program(context_, source);
  try {
    program.build({handle_}, options.c_str());
  } catch (const cl::Error& error) {
    if (error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
    throw device_error("the driver of ", info_.name, " cannot compile the kernels: ", describe(error),
                       ". Try another --device or a newer driver.\n",
                       trim(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle_)));
  }
  return program;
}

void Device::store_binary(const std::string& key, const cl::Program& program) {
  if (!cache_is_writable_) return;
  const std::vector<unsigned char> binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
  if (binary.empty()) return;
  try {
    store_cached_program(cache_folder(), key, {reinterpret_cast<const char*>(binary.data()), binary.size()});
  } catch (const Error& error) {
    cache_is_writable_ = false;
    notice_(concat("compiled kernels are not kept (", error.what(), "); set RAYKILN_CACHE_DIR to a writable folder"));
  }
}

void Device::check_allocation(size_t bytes, std::string_view purpose) const {
  if (bytes > info_.max_allocation_bytes)
    throw device_error(format_bytes(bytes), " are needed for ", purpose, ", but ", info_.name, " allows ",
                       format_bytes(info_.max_allocation_bytes), " in one buffer; use less, or another --device");
}

cl::Buffer Device::allocate(size_t bytes, std::string_view purpose) const {
  check_allocation(bytes, purpose);
  if (bytes <= small_buffer)
    return {context_, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, std::vector<char>(bytes).data()};
  cl::Buffer buffer(context_, CL_MEM_READ_WRITE, bytes);
  fill_with_zeros(buffer);
  return buffer;
}

void Device::fill_with_zeros(const cl::Buffer& buffer) const {
  const size_t bytes = buffer.getInfo<CL_MEM_SIZE>();

  if (bytes <= small_buffer) {
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, std::vector<char>(bytes).data());
    return;
  }
  // A fill is a command like any other to a watchdog, so a large one goes in pieces.
  constexpr size_t piece = size_t(16) << 20;
  for (size_t offset = 0; offset < bytes; offset += piece) {
    // PoCL copies a pattern at a time, so it is the longest that OpenCL allows.
    constexpr std::array<cl_uchar, 128> pattern{};
    const size_t size = std::min(piece, bytes - offset), wide = size / sizeof pattern * sizeof pattern;
    if (wide > 0) queue_.enqueueFillBuffer(buffer, pattern, offset, wide);
    if (size > wide) queue_.enqueueFillBuffer(buffer, cl_uchar(0), offset + wide, size - wide);
  }
  queue_.finish();
}

cl::Buffer Device::upload_bytes(const void* data, size_t bytes, std::string_view purpose) const {
  constexpr size_t placeholder_bytes = 256;
  if (bytes == 0) return allocate(placeholder_bytes, purpose);
  check_allocation(bytes, purpose);
  return {context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, const_cast<void*>(data)};
}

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
