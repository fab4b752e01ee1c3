// Buffers of many megabytes, made quickly. A CPU's runtime would back them with small pages, whose faults take longer
// than building a grid does, so there they lie in the process's own memory. A GPU's driver would copy an upload twice.
#pragma once

#include <span>

#include "device/device.h"

namespace raykiln {

// Its contents are undefined. `purpose` names it in the error when it is more than the device allows.
cl::Buffer allocate_unset(const Device& device, size_t bytes, std::string_view purpose);

// Nothing unless the bytes are many, and no more than the device allows.
cl::Buffer copy_if_large(const Device& device, std::span<const std::byte> bytes);

template <class T>
cl::Buffer upload_large(const Device& device, const std::vector<T>& values, std::string_view purpose) {
  const cl::Buffer buffer = copy_if_large(device, std::as_bytes(std::span(values)));
  return buffer() != nullptr ? buffer : device.upload(values, purpose);
}

}  // namespace raykiln
