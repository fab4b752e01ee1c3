#include "voxel_target.h"

#include "formats/vox/vox.h"

namespace raykiln {

void read_voxels_quietly(const std::filesystem::path& path) {
  read_vox_asset(path, [](const std::string&) {});
}

}  // namespace raykiln
