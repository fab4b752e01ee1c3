#include "accel/bvh/kept_tree.h"

#include "core/hash.h"

namespace raykiln {
namespace {

uint64_t hash_of(const BvhInput& input, BvhLayout layout) {
  auto hash = uint64_t(layout);
  const auto add = [&]<class Value>(std::span<const Value> values) {
    hash = hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, hash);
  };
  std::vector<uint32_t> numbers{uint32_t(input.meshes.size()), uint32_t(input.shapes.size()), input.most_to_refine};
  for (const auto* meshes : {&input.meshes, &input.shapes})
    for (const BvhMesh& mesh : *meshes) {
      add(mesh.positions), add(mesh.triangles);
      numbers.insert(numbers.end(), {mesh.first_id, uint32_t(mesh.filtered)});
    }
  for (const BvhInstance& instance : input.instances) {
    add(std::span(&instance.transform, 1));
    numbers.insert(numbers.end(), {instance.shape, instance.id});
  }
  add(input.spheres), add(input.bounded);
  for (uint32_t i = 0; i < input.spheres.size(); i++) numbers.push_back(input.sphere_id(i));
  add(std::span<const uint32_t>(numbers));
  return hash;
}

}  // namespace

Bvh KeptTree::build(const BvhInput& input, BvhLayout layout) {
  const uint64_t hash = hash_of(input, layout);
  if (tree_.rows.empty() || hash != input_hash_) {
    tree_ = {};
    tree_ = build_bvh(input, layout);
    input_hash_ = hash;
  }
  return tree_;
}

}  // namespace raykiln
