#include "scene/scene.h"

namespace raykiln {

Box bounds(const Sphere& sphere) {
  return {sphere.center - Vec3::all(sphere.radius), sphere.center + Vec3::all(sphere.radius)};
}

Box bounds(const Quad& quad) {
  Box box;
  for (const Vec3 offset : {Vec3{}, quad.edge_u, quad.edge_v, quad.edge_u + quad.edge_v})
    box.extend(quad.corner + offset);
  return box;
}

Box bounds(const Scene& scene) {
  Box box;
  for (const Sphere& sphere : scene.spheres) box.extend(bounds(sphere));
  for (const Quad& quad : scene.quads) box.extend(bounds(quad));
  for (const Instance& instance : scene.instances)
    for (const Vec3f position : scene.meshes[instance.mesh].positions)
      box.extend(instance.transform.point(position.as<double>()));
  return box;
}

uint64_t triangle_count(const Scene& scene) {
  uint64_t count = 0;
  for (const Instance& instance : scene.instances) count += scene.meshes[instance.mesh].triangles.size();
  return count;
}

}  // namespace raykiln
