#include "device/device_query.h"

#include <array>
#include <optional>

#include "core/text.h"
#include "device/version.h"

namespace raykiln {
namespace {

// Drivers pad names with blanks and zero bytes.
std::string tidy(const std::string& text) { return std::string(trim(text.substr(0, text.find('\0')))); }

// For what only some drivers know.
template <class Value>
std::optional<Value> ask(const cl::Device& device, cl_device_info key) {
  Value value{};
  if (clGetDeviceInfo(device(), key, sizeof value, &value, nullptr) != CL_SUCCESS) return std::nullopt;
  return value;
}

class Extensions {
 public:
  explicit Extensions(const cl::Device& device)
      : device_(device), names_(" " + tidy(device.getInfo<CL_DEVICE_EXTENSIONS>()) + " ") {}

  uint32_t compute_capability() const {
    if (!has("cl_nv_device_attribute_query")) return 0;
    return 10 * ask<cl_uint>(device_, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV).value_or(0) +
           ask<cl_uint>(device_, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV).value_or(0);
  }

  // As domain:bus:device. AMD's way to ask leaves out the domain, which is 0 on all but the largest machines.
  std::string pci_address() const {
    if (has("cl_khr_pci_bus_info"))
      if (const auto place = ask<cl_device_pci_bus_info_khr>(device_, CL_DEVICE_PCI_BUS_INFO_KHR))
        return concat(place->pci_domain, ':', place->pci_bus, ':', place->pci_device);
    if (has("cl_amd_device_attribute_query"))
      if (const auto place = ask<cl_device_topology_amd>(device_, CL_DEVICE_TOPOLOGY_AMD))
        return concat("0:", int(cl_uchar(place->pcie.bus)), ':', int(cl_uchar(place->pcie.device)));
    constexpr cl_device_info nvidia_bus = 0x4008, nvidia_slot = 0x4009, nvidia_domain = 0x400a;  // not in the headers
    if (has("cl_nv_device_attribute_query"))
      if (const auto bus = ask<cl_uint>(device_, nvidia_bus))
        return concat(ask<cl_uint>(device_, nvidia_domain).value_or(0), ':', *bus & 0xff, ':',
                      ask<cl_uint>(device_, nvidia_slot).value_or(0) >> 3);
    return {};
  }

  std::string uuid() const {
    using Bytes = std::array<char, CL_UUID_SIZE_KHR>;
    const Bytes bytes = has("cl_khr_device_uuid") ? ask<Bytes>(device_, CL_DEVICE_UUID_KHR).value_or(Bytes{}) : Bytes{};
    return bytes == Bytes{} ? std::string() : std::string(bytes.begin(), bytes.end());
  }

 private:
  bool has(std::string_view name) const { return names_.find(concat(' ', name, ' ')) != std::string::npos; }

  cl::Device device_;
  std::string names_;
};

std::string why_unusable(const cl::Device& device) {
  // OpenCL 1.0 cannot be asked for its language.
  std::string language = tidy(device.getInfo<CL_DEVICE_VERSION>());
  if (first_version_in(language) != Version{1, 0}) language = tidy(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
  const std::optional<Version> version = first_version_in(language);
  if (!version || *version >= Version{1, 2}) return {};
  return concat("its driver has only OpenCL C ", version->first, '.', version->second, ", and the kernels need 1.2");
}

}  // namespace

std::string platform_name(const cl::Platform& platform) { return tidy(platform.getInfo<CL_PLATFORM_NAME>()); }

DeviceInfo query_device(const cl::Platform& platform, const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const Extensions extensions(device);
  return {.kind = type & CL_DEVICE_TYPE_GPU   ? DeviceKind::gpu
                  : type & CL_DEVICE_TYPE_CPU ? DeviceKind::cpu
                                              : DeviceKind::other,
          .name = tidy(device.getInfo<CL_DEVICE_NAME>()),
          .vendor = tidy(device.getInfo<CL_DEVICE_VENDOR>()),
          .version = tidy(device.getInfo<CL_DEVICE_VERSION>()),
          .driver_version = tidy(device.getInfo<CL_DRIVER_VERSION>()),
          .platform = platform_name(platform),
          .platform_version = tidy(platform.getInfo<CL_PLATFORM_VERSION>()),
          .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .clock_mhz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
          .vector_width = ask<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT).value_or(1),
          .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .max_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .shares_host_memory = ask<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY).value_or(CL_FALSE) != CL_FALSE,
          .compute_capability = extensions.compute_capability(),
          .pci_address = extensions.pci_address(),
          .uuid = extensions.uuid(),
          .why_unusable = why_unusable(device)};
}

}  // namespace raykiln
