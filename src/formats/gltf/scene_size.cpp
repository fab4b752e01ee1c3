#include "formats/gltf/scene_size.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "formats/file_limits.h"
#include "formats/gltf/extensions.h"

namespace raykiln::gltf {
namespace {

// A count that the file's bytes cannot hold is the accessor's own error, so it is capped here.
double count_of(const Document& document, int accessor) {
  return double(std::min(document.at(document.model.accessors, accessor, "accessor").count, document.byte_count()));
}

double size_of(const Document& document, const tinygltf::Primitive& primitive) {
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) return 0;
  const double indices = primitive.indices >= 0 ? count_of(document, primitive.indices) : 0;
  return std::max(count_of(document, primitive.attributes.at("POSITION")),
                  primitive.mode == TINYGLTF_MODE_TRIANGLES ? indices / 3 : indices);
}

double placement_count(const Document& document, const tinygltf::Node& node) {
  double count = 1;
  for (const auto& [name, accessor] : extension(node, "EXT_mesh_gpu_instancing").indices("attributes"))
    count = std::max(count, count_of(document, accessor));
  return count;
}

}  // namespace

void check_scene_size(const Document& document, const Pose& pose, const std::vector<int>& nodes) {
  // A mesh that is shaped by a skin or by weights is built anew for each. Others share their equal primitives.
  std::set<std::tuple<int, int, std::vector<double>>> shapes;
  std::set<std::tuple<std::map<std::string, int>, int, int, int>> shared;
  double instances = 0, size = 0;
  for (const int index : nodes) {
    const tinygltf::Node& node = document.model.nodes[index];
    if (node.mesh < 0) continue;
    const auto& primitives = document.at(document.model.meshes, node.mesh, "mesh").primitives;
    instances += placement_count(document, node) * double(std::max<size_t>(primitives.size(), 1));
    document.check_limit(instances, file_limits::instances, "instances");

    if (!shapes.emplace(node.mesh, node.skin, pose[index].weights).second) continue;
    const bool is_shaped = node.skin >= 0 || !pose[index].weights.empty();
    for (const tinygltf::Primitive& primitive : primitives)
      if (is_shaped ||
          shared.emplace(primitive.attributes, primitive.indices, primitive.mode, primitive.material).second)
        size += size_of(document, primitive);
    document.check_limit(size, file_limits::mesh_size, "triangles or vertices in distinct meshes");
  }
}

}  // namespace raykiln::gltf
