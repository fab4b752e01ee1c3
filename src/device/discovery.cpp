#include "device/discovery.h"

#include "core/text.h"
#include "device/cpu_runtimes.h"

namespace raykiln {
namespace {

// Drivers pad names with blanks and zero bytes.
std::string tidy(const std::string& text) { return std::string(trim(text.substr(0, text.find('\0')))); }

DeviceInfo query(const cl::Platform& platform, const cl::Device& device, size_t index) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  return {.index = index,
          .kind = type & CL_DEVICE_TYPE_GPU   ? DeviceKind::gpu
                  : type & CL_DEVICE_TYPE_CPU ? DeviceKind::cpu
                                              : DeviceKind::other,
          .name = tidy(device.getInfo<CL_DEVICE_NAME>()),
          .vendor = tidy(device.getInfo<CL_DEVICE_VENDOR>()),
          .version = tidy(device.getInfo<CL_DEVICE_VERSION>()),
          .driver_version = tidy(device.getInfo<CL_DRIVER_VERSION>()),
          .platform = tidy(platform.getInfo<CL_PLATFORM_NAME>()),
          .platform_version = tidy(platform.getInfo<CL_PLATFORM_VERSION>()),
          .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .clock_mhz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
          .vector_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(),
          .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .max_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .shares_host_memory = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != CL_FALSE};
}

void add_devices(const cl::Platform& platform, DeviceList& list) {
  const size_t count_before = list.infos.size();
  std::string name = "a platform that does not answer";
  try {
    name = tidy(platform.getInfo<CL_PLATFORM_NAME>());
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (!device.getInfo<CL_DEVICE_AVAILABLE>() || !device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) continue;
      list.infos.push_back(query(platform, device, list.infos.size()));
      list.handles.push_back(device);
    }
  } catch (const cl::Error& error) {
    name += ": " + describe(error);
  }
  if (list.infos.size() == count_before) list.empty_platforms.push_back(name);
}

DeviceList ask_drivers() {
  configure_cpu_runtimes();
  DeviceList list;
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    return list;  // how the loader says that no driver is installed
  }
  for (const cl::Platform& platform : platforms) add_devices(platform, list);
  return list;
}

}  // namespace

const DeviceList& discover_devices() {
  // Never destroyed: drivers may be unloaded before static destructors run.
  static const DeviceList& list = *new DeviceList(ask_drivers());
  return list;
}

}  // namespace raykiln
