#include "render/kernel_options.h"

#include "core/text.h"

namespace raykiln {

uint32_t choose_lanes(const DeviceInfo& device, uint32_t requested) {
  if (requested > 0) return requested;
  if (device.kind != DeviceKind::cpu) return 1;
  return device.vector_width >= 16 ? 16 : device.vector_width >= 8 ? 8 : 4;
}

std::string kernel_options(const DeviceInfo& device, uint32_t lanes, const Features& features) {
  // OpenCL leaves the accuracy of native_ functions to the driver, so they are used only where it has been checked.
  const bool native_math = device.kind == DeviceKind::gpu && device.vendor.starts_with("NVIDIA");
  std::string options = concat("-cl-mad-enable -cl-denorms-are-zero -DLANES=", lanes, " -DNATIVE_MATH=", native_math);
#define DEFINE(field, MACRO) options += concat(" -D" #MACRO "=", features.field);
  SCENE_FEATURES(DEFINE)
#undef DEFINE
  return options;
}

}  // namespace raykiln
