// The part of Device that makes and fills buffers.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>

#include "core/threads.h"
#include "device/device.h"

namespace raykiln {
namespace {

// Below this size, a buffer is simply made from the host's bytes. For zeros that is as quick as filling, and Oclgrind
// takes a filled buffer for uninitialised.
constexpr size_t large_buffer = size_t(4) << 20;

// A fill or a write is a command like any other to a watchdog, so a large one goes in pieces.
constexpr size_t piece = size_t(16) << 20;

// A CPU's runtime would back the buffer with small pages, whose faults take longer than building a grid does.
cl::Buffer in_own_memory(const cl::Context& context, size_t bytes, std::span<const std::byte> contents) {
  constexpr size_t page = 4096;
  std::unique_ptr<std::byte[]> memory(new std::byte[bytes + page]);
  std::byte* start = memory.get() + -reinterpret_cast<uintptr_t>(memory.get()) % page;
  parallel_for(contents.size(), large_buffer,
               [&](size_t begin, size_t end) { std::memcpy(start + begin, contents.data() + begin, end - begin); });
  cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, start);
  buffer.setDestructorCallback([](cl_mem, void* owned) { delete[] static_cast<std::byte*>(owned); }, memory.release());
  return buffer;
}

}  // namespace

void Device::check_allocation(size_t bytes, std::string_view purpose) const {
  if (bytes > info_.max_allocation_bytes)
    throw device_error(format_bytes(bytes), " are needed for ", purpose, ", but ", info_.name, " allows ",
                       format_bytes(info_.max_allocation_bytes), " in one buffer; use less, or another --device");
}

cl::Buffer Device::allocate_unset(size_t bytes, std::string_view purpose) const {
  bytes = std::max<size_t>(bytes, 1);
  check_allocation(bytes, purpose);
  if (bytes < large_buffer)
    return {context_, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, std::vector<char>(bytes).data()};
  if (info_.kind == DeviceKind::cpu) return in_own_memory(context_, bytes, {});
  return {context_, CL_MEM_READ_WRITE, bytes};
}

cl::Buffer Device::allocate(size_t bytes, std::string_view purpose) const {
  cl::Buffer buffer = allocate_unset(bytes, purpose);
  if (bytes >= large_buffer) fill_with_zeros(buffer);
  return buffer;
}

void Device::fill_with_zeros(const cl::Buffer& buffer) const {
  const size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
  if (bytes < large_buffer) {
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, std::vector<char>(bytes).data());
    return;
  }
  for (size_t offset = 0; offset < bytes; offset += piece) {
    // PoCL copies a pattern at a time, so it is the longest that OpenCL allows.
    constexpr std::array<cl_uchar, 128> pattern{};
    const size_t size = std::min(piece, bytes - offset), wide = size / sizeof pattern * sizeof pattern;
    if (wide > 0) queue_.enqueueFillBuffer(buffer, pattern, offset, wide);
    if (size > wide) queue_.enqueueFillBuffer(buffer, cl_uchar(0), offset + wide, size - wide);
  }
  queue_.finish();
}

cl::Buffer Device::upload_bytes(std::span<const std::byte> contents, std::string_view purpose) const {
  constexpr size_t placeholder_bytes = 256;
  const size_t bytes = contents.size();
  if (bytes == 0) return allocate(placeholder_bytes, purpose);
  check_allocation(bytes, purpose);
  if (bytes < large_buffer)
    return {context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, const_cast<std::byte*>(contents.data())};
  if (info_.kind == DeviceKind::cpu) return in_own_memory(context_, bytes, contents);

  // With CL_MEM_COPY_HOST_PTR, a GPU's driver would copy it twice.
  cl::Buffer buffer(context_, CL_MEM_READ_ONLY, bytes);
  for (size_t offset = 0; offset < bytes; offset += piece)
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, offset, std::min(piece, bytes - offset), &contents[offset]);
  return buffer;
}

}  // namespace raykiln
