#include "ply_bytes.h"

#include <bit>

#include "core/text.h"

namespace raykiln::exporter {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class... Values>
void append(std::string& bytes, const Values&... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

std::string header(size_t vertex_count, const std::string& rest) {
  return concat("ply\nformat binary_little_endian 1.0\nelement vertex ", vertex_count,
                "\nproperty float x\nproperty float y\nproperty float z\n", rest, "end_header\n");
}

}  // namespace

std::string triangles_ply(const Scene& scene, uint32_t material) {
  std::string vertices, faces;
  uint32_t vertex_count = 0, face_count = 0;
  for (const Instance& instance : scene.instances) {
    if (material_of(scene, instance) != material) continue;
    const Mesh& mesh = scene.meshes[instance.mesh];
    const bool mirrored = instance.transform.determinant() < 0;
    for (const Vec3f position : mesh.positions)
      append(vertices, instance.transform.point(position.as<double>()).as<float>());
    for (const auto& [a, b, c] : mesh.triangles)
      append(faces, uint8_t(3), vertex_count + a, vertex_count + (mirrored ? c : b), vertex_count + (mirrored ? b : c));
    vertex_count += uint32_t(mesh.positions.size());
    face_count += uint32_t(mesh.triangles.size());
  }
  if (face_count == 0) return {};
  return header(vertex_count, concat("element face ", face_count, "\nproperty list uchar int vertex_indices\n")) +
         vertices + faces;
}

std::string particles_ply(const ParticleSet& set) {
  std::string bytes = header(set.particles.size(),
                             "property float radius\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n");
  for (size_t i = 0; i < set.particles.size(); i++) {
    const Particle& particle = set.particles[i];
    const uint32_t color = set.colors.empty() ? 0xffffff : set.colors[i];
    append(bytes, (set.origin + particle.center.as<double>()).as<float>(), particle.radius, uint8_t(color),
           uint8_t(color >> 8), uint8_t(color >> 16));
  }
  return bytes;
}

}  // namespace raykiln::exporter
