#include "vol_bytes.h"

namespace raykiln::exporter {

std::string dense_vol(const VolumeGrid& grid) {
  std::string bytes = "VOL\3";
  const auto append_all = [&](const auto& values) {
    bytes.append(reinterpret_cast<const char*>(std::data(values)), std::span(values).size_bytes());
  };
  constexpr int32_t float_encoding = 1, channels = 1;
  append_all(std::array{float_encoding, grid.size.x, grid.size.y, grid.size.z, channels});
  for (const Vec3 corner : {Vec3{}, grid.size.as<double>()}) {
    const Vec3f point = grid.from_cells.point(corner - Vec3::all(0.5)).as<float>();
    append_all(std::array{point.x, point.y, point.z});
  }
  const CellRange whole{{}, grid.size};
  std::vector<float> values(whole.count());
  grid.read(whole, 0, values);
  append_all(values);
  return bytes;
}

}  // namespace raykiln::exporter
