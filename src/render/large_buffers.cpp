#include "render/large_buffers.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>

#include "core/threads.h"

namespace raykiln {
namespace {

constexpr size_t page = 4096, large = size_t(4) << 20;

bool is_large(const Device& device, size_t bytes) {
  return bytes >= large && bytes <= device.info().max_allocation_bytes;
}

// Starts with `contents`.
cl::Buffer in_own_memory(const Device& device, size_t bytes, std::span<const std::byte> contents) {
  std::unique_ptr<std::byte[]> memory(new std::byte[bytes + page]);
  std::byte* start = memory.get() + -reinterpret_cast<uintptr_t>(memory.get()) % page;
  parallel_for(contents.size(), large,
               [&](size_t begin, size_t end) { std::memcpy(start + begin, contents.data() + begin, end - begin); });
  cl::Buffer buffer(device.queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, start);
  buffer.setDestructorCallback([](cl_mem, void* owned) { delete[] static_cast<std::byte*>(owned); }, memory.release());
  return buffer;
}

}  // namespace

cl::Buffer allocate_unset(const Device& device, size_t bytes, std::string_view purpose) {
  if (!is_large(device, bytes)) return device.allocate(std::max<size_t>(bytes, 1), purpose);
  if (device.info().kind == DeviceKind::cpu) return in_own_memory(device, bytes, {});
  return {device.queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes};
}

cl::Buffer copy_if_large(const Device& device, std::span<const std::byte> bytes) {
  if (!is_large(device, bytes.size())) return {};
  if (device.info().kind == DeviceKind::cpu) return in_own_memory(device, bytes.size(), bytes);
  cl::Buffer buffer(device.queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_ONLY, bytes.size());
  // A write is a command like any other to a watchdog, so it goes in pieces.
  constexpr size_t piece = size_t(32) << 20;
  for (size_t offset = 0; offset < bytes.size(); offset += piece)
    device.queue().enqueueWriteBuffer(buffer, CL_TRUE, offset, std::min(piece, bytes.size() - offset), &bytes[offset]);
  return buffer;
}

}  // namespace raykiln
