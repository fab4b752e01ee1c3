#include "accel/bvh/fragments.h"

#include "core/threads.h"

namespace raykiln::bvh {
namespace {

// Beyond this the products in a hit test, and a box's area, overflow.
constexpr float farthest = 1e18F;

bool is_usable(const Fragment& fragment) {
  const Boxf& box = fragment.box;
  return !box.empty() && max_component(max(-box.lower, box.upper)) <= farthest && fragment.reach <= 16 * farthest;
}

// `make` gives an empty box for a primitive to leave out.
template <class Make>
std::vector<Fragment> make_fragments(size_t count, const Make& make) {
  std::vector<Fragment> fragments(count);
  parallel_for(count, 1 << 14, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; index++) {
      fragments[index] = make(index);
      fragments[index].primitive = uint32_t(index);
    }
  });
  std::erase_if(fragments, [](const Fragment& fragment) { return !is_usable(fragment); });
  return fragments;
}

bool has_inverse(const Transform& transform) {
  const Transform back = inverse(transform);
  return is_finite(transform.origin) && is_finite(back.x.as<float>()) && is_finite(back.y.as<float>()) &&
         is_finite(back.z.as<float>());
}

}  // namespace

std::vector<Fragment> triangle_fragments(const TriangleList& triangles) {
  return make_fragments(triangles.size(), [&](size_t index) -> Fragment {
    const auto [a, b, c] = triangles[index].vertices;
    if (!is_finite(a + b + c)) return {};
    const Boxf box{min(a, min(b, c)), max(a, max(b, c))};
    return {.box = box, .reach = max_component(box.size())};
  });
}

std::vector<Fragment> sphere_fragments(std::span<const float4> spheres, std::span<const Boxf> bounded) {
  return make_fragments(spheres.size(), [&](size_t index) -> Fragment {
    const auto [x, y, z, radius] = spheres[index];
    const Vec3f center{x, y, z}, extent = Vec3f::all(std::abs(radius));
    if (!is_finite(center + extent)) return {};
    if (const size_t first = spheres.size() - bounded.size(); index >= first)
      return {.box = bounded[index - first], .reach = 2 * (extent.x + max_component(abs(center)))};
    return {.box = {center - extent, center + extent}, .reach = 2 * extent.x};
  });
}

std::vector<Fragment> instance_fragments(std::span<const BvhInstance> instances, std::span<const Tree> shapes) {
  return make_fragments(instances.size(), [&](size_t index) -> Fragment {
    const Transform& transform = instances[index].transform;
    const Tree& shape = shapes[instances[index].shape];
    if (shape.nodes.empty() || !has_inverse(transform)) return {};
    // The root's children, turned one by one, give a tighter box than the root does.
    const TreeNode& root = shape.nodes[0];
    Boxf box;
    for (const TreeNode& part : root.is_leaf ? std::span(&root, 1) : shape.children(root))
      for (int corner = 0; corner < 8; corner++)
        box.extend(transform.point(part.box.corner(corner).as<double>()).as<float>());
    // Mapping a ray into the shape mixes the errors of all axes, and adds that of the rounded origin.
    const double extent = max_component(max(-box.lower, box.upper)) + max_component(abs(transform.origin));
    return {.box = box, .reach = float(4 * extent)};
  });
}

}  // namespace raykiln::bvh
