#include "ray_set.h"

#include <random>

#include "staging/file_library.h"

namespace raykiln::raybench {

Scene load_model(const std::filesystem::path& path, const MessageSink& warn) {
  return FileLibrary(ReadContext{warn}).model(path, nullptr, {}).frame(0);
}

Mesh all_triangles(const Scene& scene) {
  Mesh all;
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshes[instance.mesh];
    const auto first = uint32_t(all.positions.size());
    for (const Vec3f& position : mesh.positions)
      all.positions.push_back(instance.transform.point(position.as<double>()).as<float>());
    for (const auto& [a, b, c] : mesh.triangles) all.triangles.push_back({first + a, first + b, first + c});
  }
  return all;
}

std::vector<Ray> make_rays(const Mesh& mesh, size_t count) {
  const auto vertices_of = [&](size_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    return std::array{mesh.positions[a].as<double>(), mesh.positions[b].as<double>(), mesh.positions[c].as<double>()};
  };
  std::vector<double> areas;
  for (size_t triangle = 0; triangle < mesh.triangles.size(); triangle++) {
    const auto [a, b, c] = vertices_of(triangle);
    areas.push_back(length(cross(b - a, c - a)));
  }
  if (std::ranges::none_of(areas, [](double area) { return area > 0; }))
    throw input_error("the model has no surface for rays to start on");

  // Embree cannot be told which triangle a ray leaves, so origins are lifted just clear of rounding errors.
  double extent = 0;
  for (const Vec3f& position : mesh.positions) extent = std::max<double>(extent, max_component(abs(position)));
  const double lift = extent * 0x1p-18;

  std::mt19937_64 random(1);
  std::discrete_distribution<uint32_t> pick_triangle(areas.begin(), areas.end());
  std::uniform_real_distribution<double> uniform;
  std::vector<Ray> rays(count);
  for (Ray& ray : rays) {
    const uint32_t triangle = pick_triangle(random);
    const auto [a, b, c] = vertices_of(triangle);
    const double across = std::sqrt(uniform(random)), along = uniform(random);
    const Vec3 point = a + (b - a) * (across * (1 - along)) + (c - a) * (across * along);
    const double z = 1 - 2 * uniform(random), radius = std::sqrt(1 - z * z), angle = 2 * pi * uniform(random);
    const Vec3 direction{radius * std::cos(angle), radius * std::sin(angle), z};
    const Vec3 normal = normalize(cross(b - a, c - a));
    ray = {(point + normal * std::copysign(lift, dot(normal, direction))).as<float>(), triangle, direction.as<float>()};
  }
  return rays;
}

}  // namespace raykiln::raybench
