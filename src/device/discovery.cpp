#include "device/discovery.h"

#include "device/cpu_runtimes.h"
#include "device/device_query.h"

namespace raykiln {
namespace {

void add_devices(const cl::Platform& platform, size_t platform_index, DeviceList& list) {
  const size_t count_before = list.infos.size();
  std::string name = "a platform that does not answer";
  try {
    name = platform_name(platform);
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (!device.getInfo<CL_DEVICE_AVAILABLE>() || !device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) continue;
      DeviceInfo& info = list.infos.emplace_back(query_device(platform, device));
      info.index = list.handles.size();
      info.platform_index = platform_index;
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
  for (size_t i = 0; i < platforms.size(); i++) add_devices(platforms[i], i, list);
  return list;
}

}  // namespace

const DeviceList& discover_devices() {
  // Never destroyed: drivers may be unloaded before static destructors run.
  static const DeviceList& list = *new DeviceList(ask_drivers());
  return list;
}

}  // namespace raykiln
