#include "kernels/bvh_probe.h"

#include "support/device.h"

namespace raykiln::test {
namespace {

constexpr std::string_view bvh_source = R"(
typedef struct { uint divisor; } BvhFilter;
bool bvh_accepts(const BvhFilter* filter, uint instance, uint primitive, float u, float v, bool front_face) {
  return front_face && u < v && (primitive + instance) % filter->divisor != 0;
}
#include "trace/bvh.cl"

typedef struct { float origin[3], direction[3], t_max; uint ids[4]; } ProbeRay;
typedef struct { BvhHit hit; uint occluded; } ProbeHit;

__kernel void probe(__global const float4* bvh, __global const ProbeRay* rays, uint count, __global ProbeHit* hits) {
  if (get_global_id(0) >= count) return;
  const ProbeRay in = rays[get_global_id(0)];
  const BvhRay ray = {vload3(0, in.origin), vload3(0, in.direction), in.t_max, in.ids[0], in.ids[1], in.ids[2], in.ids[3]};
#if BVH_FILTER
  const BvhFilter filter = {3};
  const ProbeHit out = {bvh_closest(bvh, ray, &filter), bvh_occluded(bvh, ray, &filter)};
#else
  const ProbeHit out = {bvh_closest(bvh, ray), bvh_occluded(bvh, ray)};
#endif
  hits[get_global_id(0)] = out;
}
)";

class BruteForce {
 public:
  explicit BruteForce(const ProbeRay& ray) : ray_(ray), hit_{.t = ray.t_max} {}

  const ProbeHit& hit() const { return hit_; }

  void test_mesh(const BvhMesh& mesh, const Transform& to_object, uint32_t instance) {
    const Vec3 origin = to_object.point(ray_.origin.as<double>());
    const Vec3 direction = to_object.vector(ray_.direction.as<double>());
    uint32_t next_id = mesh.first_id;
    for (const auto& [i, j, k] : mesh.triangles) {
      const uint32_t id = next_id++;
      const Vec3 a = mesh.positions[i].as<double>(), offset = origin - a;
      const Vec3 ab = mesh.positions[j].as<double>() - a, ac = mesh.positions[k].as<double>() - a;
      const Vec3 normal = cross(ab, ac), moment = cross(offset, direction);
      const double facing = -dot(normal, direction), u = dot(ac, moment) / facing, v = -dot(ab, moment) / facing;
      if (!(u >= 0 && v >= 0 && u + v <= 1) || leaves(id, instance)) continue;
      if (mesh.filtered && !(facing > 0 && u < v && (id + instance) % 3 != 0)) continue;
      offer({float(dot(offset, normal) / facing), float(u), float(v), id, instance});
    }
  }

  void test_sphere(float4 sphere, uint32_t id) {
    const Vec3 to_center = Vec3{sphere.x, sphere.y, sphere.z} - ray_.origin.as<double>();
    const double middle = dot(to_center, normalize(ray_.direction.as<double>()));
    const double half_chord = std::sqrt(square(middle) + square<double>(sphere.w) - dot(to_center, to_center));
    const double t = middle > half_chord ? middle - half_chord : middle + half_chord;
    offer({float(leaves(id, BVH_NONE) ? 2 * middle : t), 0, 0, id, BVH_NONE});
  }

 private:
  bool leaves(uint32_t id, uint32_t instance) const {
    return id == ray_.from_primitive && instance == ray_.from_instance;
  }

  void offer(ProbeHit hit) {
    if (!(hit.t > 0 && hit.t < ray_.t_max)) return;
    hit_.occluded |= hit.primitive != ray_.target_primitive || hit.instance != ray_.target_instance;
    hit.occluded = hit_.occluded;
    if (hit.t < hit_.t) hit_ = hit;
  }

  ProbeRay ray_;
  ProbeHit hit_;
};

}  // namespace

std::vector<ProbeHit> trace_on_device(const BvhInput& input, BvhLayout layout, const std::vector<ProbeRay>& rays) {
  Device& device = test_device();
  const bool all =
      !input.spheres.empty() || !input.instances.empty() || std::ranges::any_of(input.meshes, &BvhMesh::filtered);
  const std::string options =
      concat("-Werror -cl-mad-enable -cl-denorms-are-zero -DBVH_WIDE=", layout == BvhLayout::wide,
             " -DBVH_SPHERES=", all, " -DBVH_INSTANCES=", all, " -DBVH_FILTER=", all);
  cl::Kernel kernel(device.build(bvh_source, options), "probe");
  const cl::Buffer bvh = device.upload(build_bvh(input, layout).rows, "the BVH");
  const cl::Buffer ray_buffer = device.upload(rays, "the rays");
  const cl::Buffer hits = device.allocate(rays.size() * sizeof(ProbeHit), "the hits");
  set_arguments(kernel, 0, bvh, ray_buffer, cl_uint(rays.size()), hits);
  device.wait(device.launch(kernel, rays.size(), device.group_size(kernel, 32)));
  return device.download<ProbeHit>(hits, rays.size());
}

std::vector<ProbeHit> trace_by_brute_force(const BvhInput& input, const std::vector<ProbeRay>& rays) {
  std::vector<ProbeHit> hits;
  for (const ProbeRay& ray : rays) {
    BruteForce search(ray);
    for (const BvhMesh& mesh : input.meshes) search.test_mesh(mesh, {}, BVH_NONE);
    for (uint32_t index = 0; index < input.spheres.size(); index++)
      search.test_sphere(input.spheres[index], input.sphere_id(index));
    for (const BvhInstance& instance : input.instances)
      search.test_mesh(input.shapes[instance.shape], inverse(instance.transform), instance.id);
    hits.push_back(search.hit());
  }
  return hits;
}

}  // namespace raykiln::test
