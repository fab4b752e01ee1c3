#include "render/ray_probe.h"

#include "render/kernel_options.h"

namespace raykiln {

std::vector<RayAnswer> probe_rays(Device& device, const DeviceScene& scene, const std::vector<RayQuestion>& rays) {
  const std::string options = "-w " + kernel_options(device.info(), 1, scene.features());
  cl::Kernel kernel(device.build("#include \"checks/ray_probe.cl\"", options), "probe_rays");
  const cl::Buffer questions = device.upload(rays, "the rays");
  const cl::Buffer answers = device.allocate(rays.size() * sizeof(RayAnswer), "the hits");
  set_arguments(kernel, scene.bind(kernel), questions, cl_uint(rays.size()), answers);
  device.wait(device.launch(kernel, rays.size(), device.group_size(kernel, 32)));
  return device.download<RayAnswer>(answers, rays.size());
}

}  // namespace raykiln
