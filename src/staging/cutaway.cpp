#include "staging/cutaway.h"

#include <algorithm>

#include "scene/camera_rays.h"

namespace raykiln {
namespace {

using Corners = std::array<Vec3, 3>;

// Counter-clockwise from the front, in the world.
Corners corners_of(const Scene& scene, const Instance& instance, size_t triangle) {
  const Mesh& mesh = scene.meshes[instance.mesh];
  Corners corners;
  for (int i = 0; i < 3; i++)
    corners[i] = instance.transform.point(mesh.positions[mesh.triangles[triangle][i]].as<double>());
  if (instance.transform.determinant() < 0) std::swap(corners[1], corners[2]);
  return corners;
}

// A coarse picture of the depths at which the camera's rays stop.
class DepthPicture {
 public:
  DepthPicture(const Scene& scene, const Camera& camera, const Settings& settings)
      : scene_(scene), rays_(camera_rays(camera, settings, loose_bounds(scene))), depths_(side * side, infinity) {
    for (const Instance& instance : scene.instances) {
      for (size_t i = 0; i < scene.meshes[instance.mesh].triangles.size(); i++) {
        const Corners corners = corners_of(scene, instance, i);
        if (is_passed_through(instance, corners)) continue;
        for_each_hit(corners, [&](int pixel, double depth) { depths_[pixel] = std::min(depths_[pixel], depth); });
      }
    }
  }

  size_t covered_pixels() const { return depths_.size() - std::ranges::count(depths_, infinity); }
  bool is_covered(int pixel) const { return depths_[pixel] < infinity; }

  // Calls visit(pixel) wherever the camera looks through this triangle at what is behind it.
  template <class Visit>
  void for_each_pixel_through(const Instance& instance, size_t triangle, const Visit& visit) const {
    const Corners corners = corners_of(scene_, instance, triangle);
    if (!is_passed_through(instance, corners)) return;
    // The back of a solid is hidden by its front, but near its outline only in the next pixel.
    const auto test = [&](int pixel, double depth) {
      if (depth < nearest_around(pixel)) visit(pixel);
    };
    for_each_hit(corners, test);
    // A small triangle falls between the rays.
    const Vec3 middle = on_film((corners[0] + corners[1] + corners[2]) / 3);
    if (middle.z > 0 && std::min(middle.x, middle.y) >= 0 && std::max(middle.x, middle.y) < side)
      test(int(middle.y) * side + int(middle.x), middle.z);
  }

  static constexpr int side = 128;

 private:
  // In pixels from the lower left, and the depth.
  Vec3 on_film(Vec3 point) const {
    const double depth = dot(point - rays_.origin, rays_.axes.forward);
    const Vec3 offset =
        (point - rays_.origin - rays_.direction * depth) / (rays_.origin_spread + rays_.direction_spread * depth);
    return {(dot(offset, rays_.axes.right) / rays_.aspect + 0.5) * side, (dot(offset, rays_.axes.up) + 0.5) * side,
            depth};
  }

  bool is_passed_through(const Instance& instance, const Corners& corners) const {
    if (scene_.materials[material_of(scene_, instance)].double_sided) return false;
    const Vec3 sight = rays_.direction_spread > 0 ? corners[0] - rays_.origin +
                                                        rays_.direction * (rays_.origin_spread / rays_.direction_spread)
                                                  : rays_.direction;
    return dot(cross(corners[1] - corners[0], corners[2] - corners[0]), sight) > 0;
  }

  template <class Visit>
  void for_each_hit(const Corners& corners, const Visit& visit) const {
    Box box;
    for (const Vec3 corner : corners) box.extend(on_film(corner));
    if (box.upper.z <= 0) return;
    if (box.lower.z <= 0 || !is_finite(box.size())) box = {{}, Vec3::all(side)};
    const auto first_pixel = [](double place) { return int(std::ceil(std::clamp<double>(place - 0.5, 0, side))); };
    const Vec3 edge_u = corners[1] - corners[0], edge_v = corners[2] - corners[0], normal = cross(edge_u, edge_v);
    for (int y = first_pixel(box.lower.y); y < first_pixel(box.upper.y); y++) {
      for (int x = first_pixel(box.lower.x); x < first_pixel(box.upper.x); x++) {
        const double across = ((x + 0.5) / side - 0.5) * rays_.aspect, upward = (y + 0.5) / side - 0.5;
        const Vec3 direction = rays_.direction_at(across, upward),
                   offset = corners[0] - rays_.origin_at(across, upward);
        const Vec3 swept = cross(offset, direction);
        const double slope = dot(normal, direction), depth = dot(normal, offset) / slope;
        const double u = dot(swept, edge_v) / slope, v = -dot(swept, edge_u) / slope;
        if (u >= 0 && v >= 0 && u + v <= 1 && depth > 0) visit(y * side + x, depth);
      }
    }
  }

  double nearest_around(int pixel) const {
    double nearest = infinity;
    for (int y = std::max(pixel / side - 1, 0); y <= std::min(pixel / side + 1, side - 1); y++)
      for (int x = std::max(pixel % side - 1, 0); x <= std::min(pixel % side + 1, side - 1); x++)
        nearest = std::min(nearest, depths_[y * side + x]);
    return nearest;
  }

  const Scene& scene_;
  CameraRays rays_;
  std::vector<double> depths_;
};

}  // namespace

double share_seen_through_walls(const Scene& scene, const Camera& camera, const Settings& settings) {
  // Instancing can make a forest of a small file, which is no room.
  constexpr uint64_t affordable_triangles = 30'000'000;
  if (triangle_count(scene) > affordable_triangles) return 0;
  const DepthPicture picture(scene, camera, settings);
  std::vector<bool> is_through(size_t(DepthPicture::side) * DepthPicture::side);
  for (const Instance& instance : scene.instances)
    for (size_t i = 0; i < scene.meshes[instance.mesh].triangles.size(); i++)
      picture.for_each_pixel_through(instance, i, [&](int pixel) { is_through[pixel] = picture.is_covered(pixel); });
  return double(std::count(is_through.begin(), is_through.end(), true)) /
         double(std::max<size_t>(picture.covered_pixels(), 1));
}

void cut_away_walls(Scene& scene, const Camera& camera, const Settings& settings) {
  const DepthPicture picture(scene, camera, settings);
  for (Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshes[instance.mesh];
    std::vector<std::array<uint32_t, 3>> kept;
    for (size_t i = 0; i < mesh.triangles.size(); i++) {
      bool is_seen_through = false;
      picture.for_each_pixel_through(instance, i, [&](int) { is_seen_through = true; });
      if (!is_seen_through) kept.push_back(mesh.triangles[i]);
    }
    if (kept.size() == mesh.triangles.size()) continue;
    // Other instances may still want the mesh whole.
    Mesh rest = mesh;
    rest.triangles = std::move(kept);
    instance.mesh = uint32_t(scene.meshes.size());
    scene.meshes.push_back(std::move(rest));
  }
}

}  // namespace raykiln
