#include "formats/pbrt/cloud.h"

#include "core/threads.h"
#include "formats/imported/grids.h"

namespace raykiln::pbrt {
namespace {

// Toward the middle of one of a cube's twelve edges, as in Perlin's "Improving Noise", 2002.
Vec3 gradient_at(Vec3 corner) {
  uint32_t hash = 0;
  for (int axis = 0; axis < 3; axis++) {
    hash = (hash + uint32_t(int32_t(std::fmod(corner[axis], 0x1p20)))) * 0x9e3779b1u;
    hash ^= hash >> 15;
  }
  Vec3 gradient;
  gradient[int(hash / 4 % 3)] = (hash & 1) != 0 ? 1 : -1;
  gradient[int((hash / 4 + 1) % 3)] = (hash & 2) != 0 ? 1 : -1;
  return gradient;
}

double gradient_noise(Vec3 point) {
  const Vec3 first{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
  const auto fade = [](double t) { return 1 - t * t * t * (10 + t * (6 * t - 15)); };
  double sum = 0;
  for (int i = 0; i < 8; i++) {
    const Vec3 corner = first + unit_cube.corner(i), away = abs(point - corner);
    sum += fade(away.x) * fade(away.y) * fade(away.z) * dot(gradient_at(corner), point - corner);
  }
  return sum;
}

double cloud_at(Vec3 point, double density, double frequency) {
  double noise = 0;
  for (int octave = 1; octave <= 5; octave++, frequency *= 1.99)
    noise += gradient_noise(point * frequency) / (1 << octave);
  return std::min(std::clamp(4.5 * density * noise * (1 - point.y), 0.0, 1.0) + std::max(1 - 2 * point.y, 0.0), 1.0);
}

}  // namespace

SharedGrid baked_cloud(const Box& box, double density, double frequency) {
  constexpr size_t side = 96;
  const Cell size = Cell::all(side);
  const Transform from_cells = cells_filling(box, size);
  std::vector<float> values(side * side * side);
  parallel_for(values.size(), side * side, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
      const Vector3<size_t> cell{i % side, i / side % side, i / side / side};
      values[i] = float(cloud_at(from_cells.point(cell.as<double>()), density, frequency));
    }
  });
  return surveyed({.name = "cloud",
                   .size = size,
                   .from_cells = from_cells,
                   .edge = GridEdge::clamped,
                   .samples = samples_in_memory(size, 1, std::move(values))});
}

}  // namespace raykiln::pbrt
