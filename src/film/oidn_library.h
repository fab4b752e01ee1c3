// Intel Open Image Denoise 2, found and loaded at run time, so that only those who denoise need it.
#pragma once

#include <cstddef>

namespace raykiln {

// The part of its C interface that is used here. Devices and filters are opaque, and enumerations are ints.
struct OidnLibrary {
  static constexpr int cpu_device = 1, float3_format = 3, no_error = 0;

  void* (*new_device)(int type);
  void (*set_device_int)(void* device, const char* name, int value);
  void (*set_device_bool)(void* device, const char* name, bool value);
  void (*commit_device)(void* device);
  int (*get_device_error)(void* device, const char** message);
  void (*release_device)(void* device);

  void* (*new_filter)(void* device, const char* type);
  void (*set_shared_filter_image)(void* filter, const char* name, void* values, int format, size_t width, size_t height,
                                  size_t offset, size_t pixel_stride, size_t row_stride);
  void (*set_filter_bool)(void* filter, const char* name, bool value);
  void (*commit_filter)(void* filter);
  void (*execute_filter)(void* filter);
  void (*release_filter)(void* filter);
};

// It stays loaded for good. Throws a device error that says how to get it.
const OidnLibrary& oidn_library();

}  // namespace raykiln
