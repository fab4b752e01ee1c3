// Where the nodes are. A Pose holds all that an animation can change, and the scene is built from one.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/transform.h"
#include "formats/gltf/document.h"

namespace raykiln::gltf {

struct NodePose {
  Vec3 translation;
  std::array<double, 4> rotation{0, 0, 0, 1};  // a quaternion, x, y, z, w
  Vec3 scale{1, 1, 1};
  std::optional<Transform> matrix;  // in place of the three above
  std::vector<double> weights;      // of the morph targets

  Transform transform() const;
};

// One for each node.
using Pose = std::vector<NodePose>;

Pose rest_pose(const Document& document);

// The nodes as a forest. Making one throws if a node has two parents or is its own ancestor.
class Hierarchy {
 public:
  explicit Hierarchy(const Document& document);

  // The nodes of the default scene, depth first. Without scenes, all nodes.
  std::vector<int> scene_nodes() const;
  // For every node, whether KHR_node_visibility leaves it and all its ancestors visible.
  std::vector<bool> visibilities() const;
  // Of every node, since joints may lie outside the scene.
  std::vector<Transform> world_transforms(const Pose& pose) const;

 private:
  std::vector<int> with_descendants(const std::vector<int>& roots) const;

  const Document& document_;
  std::vector<int> parents_;  // negative for a root
  std::vector<int> parents_first_;
};

// The matrices of a skin, each from the mesh's coordinates to the world's.
std::vector<Transform> joint_transforms(const Document& document, int skin, const std::vector<Transform>& world);

// The placements of a node's mesh relative to the node: one, unless it has EXT_mesh_gpu_instancing.
std::vector<Transform> instance_transforms(const Document& document, const tinygltf::Node& node);

}  // namespace raykiln::gltf
