// What is known of a device, as plain values.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace raykiln {

enum class DeviceKind { gpu, cpu, other };

constexpr std::string_view to_string(DeviceKind kind) {
  return kind == DeviceKind::gpu ? "gpu" : kind == DeviceKind::cpu ? "cpu" : "other";
}

struct DeviceInfo {
  size_t index = 0;  // what --device takes
  DeviceKind kind = DeviceKind::other;
  std::string name, vendor, version, driver_version, platform, platform_version;
  uint32_t compute_units = 1, clock_mhz = 0, vector_width = 1;
  uint64_t memory_bytes = 0, max_allocation_bytes = 0, max_group_size = 1;
  bool shares_host_memory = false;
  uint32_t compute_capability = 0;  // NVIDIA's, as 86 for sm_86
  size_t platform_index = 0;
  std::string pci_address, uuid;  // empty where the driver does not tell
  std::string why_unusable;       // empty if it can run the kernels
};

}  // namespace raykiln
