#include "formats/gltf/pose.h"

#include "formats/file_limits.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/extensions.h"

namespace raykiln::gltf {
namespace {

// Dividing by the squared length forgives quantised and rounded quaternions.
Transform from_quaternion(const std::array<double, 4>& q) {
  const Vec3 axis{q[0], q[1], q[2]};
  const double norm = dot(axis, axis) + square(q[3]);
  if (norm == 0) return {};
  const auto turn = [&](Vec3 v) { return v + cross(axis, cross(axis, v) + v * q[3]) * (2 / norm); };
  return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

}  // namespace

Transform NodePose::transform() const {
  return matrix ? *matrix : raykiln::translation(translation) * from_quaternion(rotation) * scaling(scale);
}

Pose rest_pose(const Document& document) {
  Pose pose;
  double weights = 0;
  for (const tinygltf::Node& node : document.model.nodes) {
    const auto given = [&](const std::vector<double>& values, size_t count, std::string_view name) {
      if (!values.empty() && values.size() != count)
        throw document.error("the ", name, " of node ", pose.size(), " does not have ", count, " numbers");
      return !values.empty();
    };
    NodePose local{.weights = node.weights};
    if (given(node.matrix, 16, "matrix")) local.matrix = from_column_major(node.matrix);
    if (const auto& t = node.translation; given(t, 3, "translation")) local.translation = {t[0], t[1], t[2]};
    if (const auto& q = node.rotation; given(q, 4, "rotation")) local.rotation = {q[0], q[1], q[2], q[3]};
    if (const auto& s = node.scale; given(s, 3, "scale")) local.scale = {s[0], s[1], s[2]};
    if (local.weights.empty() && node.mesh >= 0)
      local.weights = document.at(document.model.meshes, node.mesh, "mesh").weights;
    weights += double(local.weights.size());
    document.check_limit(weights, file_limits::morph_weights, "morph weights over all nodes");
    pose.push_back(std::move(local));
  }
  return pose;
}

Hierarchy::Hierarchy(const Document& document) : document_(document), parents_(document.model.nodes.size(), -1) {
  const int count = int(parents_.size());
  for (int node = 0; node < count; node++)
    for (const int child : document.model.nodes[node].children) {
      if (document.at(parents_, child, "node") >= 0)
        throw document.error("node ", child, " has two parents, or is part of a cycle");
      parents_[child] = node;
    }
  std::vector<int> roots;
  for (int node = 0; node < count; node++)
    if (parents_[node] < 0) roots.push_back(node);
  parents_first_ = with_descendants(roots);
  if (parents_first_.size() < parents_.size()) throw document.error("its nodes form a cycle");
}

// Without recursion, since a chain of nodes can be of any length.
std::vector<int> Hierarchy::with_descendants(const std::vector<int>& roots) const {
  std::vector<int> order, pending(roots.rbegin(), roots.rend());
  std::vector<bool> seen(parents_.size());
  while (!pending.empty()) {
    const int node = pending.back();
    pending.pop_back();
    const std::vector<int>& children = document_.at(document_.model.nodes, node, "node").children;
    if (seen[node]) continue;
    seen[node] = true;
    order.push_back(node);
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return order;
}

std::vector<int> Hierarchy::scene_nodes() const {
  const tinygltf::Model& model = document_.model;
  if (model.scenes.empty()) return parents_first_;
  return with_descendants(document_.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes);
}

std::vector<bool> Hierarchy::visibilities() const {
  std::vector<bool> visible(parents_.size());
  for (const int node : parents_first_)
    visible[node] = (parents_[node] < 0 || visible[parents_[node]]) &&
                    extension(document_.model.nodes[node], "KHR_node_visibility").flag("visible", true);
  return visible;
}

std::vector<Transform> Hierarchy::world_transforms(const Pose& pose) const {
  std::vector<Transform> world(pose.size());
  for (const int node : parents_first_)
    world[node] = parents_[node] < 0 ? pose[node].transform() : world[parents_[node]] * pose[node].transform();
  return world;
}

std::vector<Transform> joint_transforms(const Document& document, int skin, const std::vector<Transform>& world) {
  const tinygltf::Skin& source = document.at(document.model.skins, skin, "skin");
  std::vector<Transform> joints;
  joints.reserve(source.joints.size());
  for (const int node : source.joints) joints.push_back(document.at(world, node, "node"));
  if (source.inverseBindMatrices < 0) return joints;
  const auto inverse_binds = read_accessor<Float16>(document, source.inverseBindMatrices);
  if (inverse_binds.size() < joints.size()) throw document.error("skin ", skin, " has fewer matrices than joints");
  for (size_t i = 0; i < joints.size(); i++) joints[i] = joints[i] * from_column_major(inverse_binds[i]);
  return joints;
}

std::vector<Transform> instance_transforms(const Document& document, const tinygltf::Node& node) {
  const auto attributes = extension(node, "EXT_mesh_gpu_instancing").indices("attributes");
  std::optional<size_t> count;
  const auto read = [&]<class Element>(const char* name, std::vector<Element>& values) {
    if (!attributes.contains(name)) return;
    values = read_accessor<Element>(document, attributes.at(name));
    if (count.value_or(values.size()) != values.size())
      throw document.error("the instancing attributes of a node differ in count");
    count = values.size();
  };
  std::vector<Vec3f> translations, scales;
  std::vector<Float4> rotations;
  read("TRANSLATION", translations);
  read("ROTATION", rotations);
  read("SCALE", scales);

  std::vector<Transform> transforms(count.value_or(1));
  for (size_t i = 0; i < transforms.size(); i++) {
    NodePose local;
    if (!translations.empty()) local.translation = translations[i].as<double>();
    if (!rotations.empty()) std::ranges::copy(rotations[i], local.rotation.begin());
    if (!scales.empty()) local.scale = scales[i].as<double>();
    transforms[i] = local.transform();
  }
  return transforms;
}

}  // namespace raykiln::gltf
