// What is known of a device, as plain values, and the choice among devices.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

enum class DeviceKind { gpu, cpu, other };

struct DeviceInfo {
  size_t index = 0;  // what --device takes
  DeviceKind kind = DeviceKind::other;
  std::string name, vendor, version, driver_version, platform, platform_version;
  uint32_t compute_units = 1, clock_mhz = 0, vector_width = 1;
  uint64_t memory_bytes = 0, max_allocation_bytes = 0, max_group_size = 1;
  bool shares_host_memory = false;
};

std::string_view to_string(DeviceKind kind);

// The device that `request` names: auto, gpu, cpu, an index, or part of a device's or platform's name.
const DeviceInfo& choose_device(const std::vector<DeviceInfo>& devices, std::string_view request);

// Also takes "all", and a list with commas. Processes that share a machine pass different `turn`s, which then take
// different GPUs for "auto" and "gpu".
std::vector<DeviceInfo> choose_devices(const std::vector<DeviceInfo>& devices, std::string_view request,
                                       uint32_t turn = 0);

}  // namespace raykiln
