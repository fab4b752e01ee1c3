#include "formats/gltf/posed_scene.h"

#include "formats/file_limits.h"
#include "formats/gltf/cameras_and_lights.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/scene_size.h"
#include "formats/model.h"

namespace raykiln::gltf {
namespace {

bool fits_in_floats(const Transform& t) {
  return std::ranges::all_of(std::array{t.x, t.y, t.z, t.origin},
                             [](Vec3 column) { return is_finite(column.as<float>()); });
}

// All that decides a Mesh. Primitives that agree in it share one.
struct MeshKey {
  std::map<std::string, int> attributes;
  std::vector<std::map<std::string, int>> targets;
  int indices, mode, material;
  std::vector<double> weights;
  int skin;
  bool reversed;

  auto fields() const { return std::tie(attributes, targets, indices, mode, material, weights, skin, reversed); }
  bool operator<(const MeshKey& other) const { return fields() < other.fields(); }
};

class SceneBuilder {
 public:
  SceneBuilder(const Document& document, const Pose& pose, const MessageSink& warn)
      : document_(document), pose_(pose), warn_(warn) {}

  Scene build() {
    const Hierarchy hierarchy(document_);
    world_ = hierarchy.world_transforms(pose_);
    const std::vector<int> nodes = hierarchy.scene_nodes();
    const std::vector<bool> visible = hierarchy.visibilities();
    check_scene_size(document_, pose_, nodes);
    for (const int index : nodes) {
      const tinygltf::Node& node = document_.model.nodes[index];
      if (!fits_in_floats(world_[index])) throw document_.error("the transform of node ", index, " is not finite");
      add_camera(document_, node, world_[index], scene_);
      if (!visible[index]) continue;
      add_light(document_, node, world_[index], scene_);
      if (node.mesh >= 0) add_instances(index);
    }
    for (const size_t instance : flattened_) flatten(scene_.instances[instance]);
    size_wires(scene_);
    scene_.up = document_.up;
    return std::move(scene_);
  }

 private:
  void add_instances(int index) {
    const tinygltf::Node& node = document_.model.nodes[index];
    const std::vector<Transform> placements = instance_transforms(document_, node);
    const tinygltf::Mesh& source = document_.at(document_.model.meshes, node.mesh, "mesh");
    name_ = add_name(scene_, node.name.empty() ? source.name : node.name);
    for (const tinygltf::Primitive& primitive : source.primitives) {
      if (primitive.mode < 0 || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        throw document_.error("mesh ", node.mesh, " has the mode ", primitive.mode, ", which is not valid");

      if (!primitive.attributes.contains("POSITION")) continue;
      // Joints put a skinned mesh in the world. Its node's transform only decides the winding.
      const bool skinned = node.skin >= 0 && primitive.attributes.contains("JOINTS_0");
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        add_points_and_lines(index, primitive, skinned, placements);
        continue;
      }
      const auto mesh = mesh_for(
          primitive, {primitive.attributes, primitive.targets, primitive.indices, primitive.mode, primitive.material,
                      pose_[index].weights, skinned ? node.skin : -1, skinned && world_[index].determinant() < 0});
      if (!mesh) continue;
      for (const Transform& placement : placements)
        place(*mesh, skinned ? placement * translation(origins_[*mesh]) : world_[index] * placement);
    }
  }

  void add_points_and_lines(int index, const tinygltf::Primitive& primitive, bool skinned,
                            const std::vector<Transform>& placements) {
    const uint32_t material = material_for(primitive);
    const auto joints =
        skinned ? joint_transforms(document_, document_.model.nodes[index].skin, world_) : std::vector<Transform>();
    PlacedMesh placed = read_primitive(document_, primitive, uv_sources_[material], pose_[index].weights, joints);
    const Wires wires = wires_of(document_, primitive, std::move(placed.mesh));
    wire_size_ +=
        double(placements.size()) * double(wires.vertices.positions.size() + wires.points.size() + wires.lines.size());
    document_.check_limit(wire_size_, file_limits::mesh_size, "points and lines");
    for (const Transform& placement : placements) {
      const Transform transform = skinned ? placement * translation(placed.origin) : world_[index] * placement;
      if (fits_in_floats(transform)) add_wires(scene_, wires, transform, material, name_);
    }
  }

  // Rays cannot be taken into the space of a singular transform. One that flattens is applied to a copy of the
  // mesh, and one that leaves a line or a point, which is how animations hide things, leaves nothing.
  void place(uint32_t mesh, const Transform& t) {
    if (!fits_in_floats(t)) throw document_.error("the transform of an instance is not finite");
    if (t.determinant() != 0 && fits_in_floats(inverse(t))) return scene_.instances.push_back({mesh, t, {}, name_});
    if (length(cross(t.x, t.y)) + length(cross(t.y, t.z)) + length(cross(t.z, t.x)) == 0) return;
    const Mesh& source = scene_.meshes[mesh];
    flattened_size_ += double(std::max(source.positions.size(), source.triangles.size()));
    document_.check_limit(flattened_size_, file_limits::mesh_size, "triangles or vertices in flattened meshes");
    flattened_.push_back(scene_.instances.size());
    scene_.instances.push_back({mesh, t, {}, name_});
  }

  void flatten(Instance& instance) {
    PlacedMesh flat = moved(scene_.meshes[instance.mesh], [&](size_t /*vertex*/) { return instance.transform; });
    instance.transform = translation(flat.origin);
    instance.mesh = add_mesh(std::move(flat));
  }

  // None if it has no triangles.
  std::optional<uint32_t> mesh_for(const tinygltf::Primitive& primitive, const MeshKey& key) {
    const auto [entry, is_new] = meshes_.try_emplace(key);
    if (!is_new) return entry->second;
    const uint32_t material = material_for(primitive);
    const auto joints = key.skin >= 0 ? joint_transforms(document_, key.skin, world_) : std::vector<Transform>();
    PlacedMesh placed = read_primitive(document_, primitive, uv_sources_[material], key.weights, joints);
    Mesh& mesh = placed.mesh;
    mesh.material = material;
    if (key.reversed)
      for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    if (!mesh.triangles.empty()) entry->second = add_mesh(std::move(placed));
    return entry->second;
  }

  uint32_t add_mesh(PlacedMesh placed) {
    Mesh& mesh = placed.mesh;
    if (!std::ranges::all_of(mesh.positions, [](Vec3f position) { return is_finite(position); }))
      throw document_.error("a vertex position is not finite");
    clean_attributes(mesh);
    origins_.push_back(placed.origin);
    scene_.meshes.push_back(std::move(mesh));
    return uint32_t(scene_.meshes.size() - 1);
  }

  uint32_t material_for(const tinygltf::Primitive& primitive) {
    const bool is_default = primitive.material < 0, tinted = is_default && primitive.attributes.contains("COLOR_0");
    const auto [entry, is_new] =
        materials_.try_emplace({primitive.material, tinted}, uint32_t(scene_.materials.size()));
    if (is_new) {
      ConvertedMaterial converted = is_default ? ConvertedMaterial{default_material(tinted)}
                                               : convert_material(document_, primitive.material, warn_);
      scene_.materials.push_back(std::move(converted.material));
      uv_sources_.push_back(converted.uv_sources);
    }
    return entry->second;
  }

  const Document& document_;
  const Pose& pose_;
  const MessageSink& warn_;
  std::vector<Transform> world_;
  Scene scene_;
  std::map<MeshKey, std::optional<uint32_t>> meshes_;
  std::map<std::pair<int, bool>, uint32_t> materials_;
  std::vector<Vec3> origins_;          // of each mesh of the scene
  std::vector<UvSources> uv_sources_;  // of each material of the scene
  std::vector<size_t> flattened_;      // instances that wait for their copy until all are known to fit
  double flattened_size_ = 0, wire_size_ = 0;
  uint32_t name_ = 0;  // of the node that is being added
};

}  // namespace

Scene posed_scene(const Document& document, const Pose& pose, const MessageSink& warn) {
  return SceneBuilder(document, pose, warn).build();
}

}  // namespace raykiln::gltf
