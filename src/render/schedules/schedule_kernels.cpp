#include "render/schedules/schedule_kernels.h"

#include "core/text.h"
#include "render/kernel_options.h"

namespace raykiln {

cl::Program build_schedule(Device& device, const DeviceScene& scene, uint32_t lanes, std::string_view file,
                           uint32_t most_registers) {
  // Without -w, PoCL prints a warning for vectors that are wider than the hardware's.
  std::string options = "-w " + kernel_options(device.info(), lanes, scene.features()) +
                        list_options(device.info(), scene.frame(), scene.features());
  if (most_registers > 0 && is_nvidia(device.info())) options += concat(" -cl-nv-maxrregcount=", most_registers);
  return device.build(concat("#include \"schedule/", file, "\""), options);
}

uint64_t resident_items(const DeviceInfo& device) {
  // OpenCL does not tell how many a GPU holds of a kernel, but those that are too many find no work and leave. PoCL
  // hands a thread several work-groups at once, so one for each core would leave some cores without any.
  return uint64_t(device.compute_units) * (device.kind == DeviceKind::cpu ? 8 : 1536);
}

}  // namespace raykiln
