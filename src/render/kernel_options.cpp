#include "render/kernel_options.h"

#include "core/text.h"

namespace raykiln {

bool is_nvidia(const DeviceInfo& device) { return device.kind == DeviceKind::gpu && device.platform == "NVIDIA CUDA"; }

uint32_t choose_lanes(const DeviceInfo& device, uint32_t requested) {
  if (requested > 0) return requested;
  if (device.kind != DeviceKind::cpu) return 1;
  return device.vector_width >= 16 ? 16 : device.vector_width >= 8 ? 8 : 4;
}

std::string kernel_options(const DeviceInfo& device, uint32_t lanes, const Features& features) {
  const bool ptx = is_nvidia(device) && device.compute_capability >= 50 && lanes == 1;  // lop3 came with sm_50
  // What may be streamed must round alike in every schedule, and a compiler fuses other products in each.
  const bool fuses = !features.gridded_media && !features.voxels;
  std::string options =
      concat(fuses ? "-cl-mad-enable" : "-DROUNDS_EACH_PRODUCT", " -cl-denorms-are-zero -DLANES=", lanes,
             " -DNVIDIA_PTX=", ptx, " -DCOUNTS_LANES=", counts_lanes);
#define DEFINE(field, MACRO) options += concat(" -D" #MACRO "=", features.field);
  SCENE_FEATURES(DEFINE)
#undef DEFINE
  return options;
}

std::string list_options(const DeviceInfo& device, const FrameRecord& frame, const Features& features) {
  constexpr uint32_t short_list = 16;
  if (device.kind != DeviceKind::gpu || features.meshes || features.general_shapes ||
      frame.sphere_count + frame.quad_count > short_list)
    return {};
  return concat(" -DLISTED_HUGE_SPHERES=", frame.huge_sphere_count, " -DLISTED_SPHERES=", frame.sphere_count,
                " -DLISTED_QUADS=", frame.quad_count);
}

}  // namespace raykiln
