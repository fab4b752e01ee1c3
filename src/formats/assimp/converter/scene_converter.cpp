#include "formats/assimp/converter/scene_converter.h"

#include <map>
#include <optional>
#include <set>
#include <span>

#include "formats/assimp/converter/material_converter.h"

namespace raykiln {
namespace {

using nlohmann::json;

std::vector<float> by_columns(aiMatrix4x4 matrix) {
  matrix.Transpose();
  std::vector<float> numbers;
  for (unsigned row = 0; row < 4; row++) numbers.insert(numbers.end(), matrix[row], matrix[row] + 4);
  return numbers;
}

// To metres with Y up. From 5.3 on, assimp has gone as far as centimetres itself.
aiMatrix4x4 fbx_axes(const aiScene& scene) {
  aiMatrix4x4 axes, to_metres;
  aiMatrix4x4::Scaling(aiVector3D(0.01F), to_metres);
  if (scene.mMetaData == nullptr || !scene.mRootNode->mTransformation.IsIdentity()) return to_metres;
  float unit = 1;
  if (double wide = 1; !scene.mMetaData->Get("UnitScaleFactor", unit) && scene.mMetaData->Get("UnitScaleFactor", wide))
    unit = float(wide);
  unsigned row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    auto axis = int32_t(row), sign = 1;
    scene.mMetaData->Get(name, axis), scene.mMetaData->Get(name + "Sign", sign);
    for (int column = 0; column < 3; column++) axes[row][column] = column == axis ? float(sign) * unit : 0;
    row++;
  }
  return std::isnormal(axes.Determinant()) ? to_metres * axes : to_metres;
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, const std::string& extension) : scene_(scene), mesh_nodes_(scene.mNumMeshes) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
      for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
        animated_.insert(channel->mNodeName.C_Str());
    const size_t top = add_node(*scene.mRootNode);
    aiMatrix4x4 axes = extension == "fbx" ? fbx_axes(scene) : aiMatrix4x4();
    if (extension == "3mf") aiMatrix4x4::Scaling(aiVector3D(0.001F), axes);
    const size_t root = glb_.add("nodes", {{"matrix", by_columns(axes)}, {"children", {top}}});
    glb_.root["scenes"] = json::array({{{"nodes", {root}}}});
    for (unsigned i = 0; i < scene.mNumMeshes; i++) add_mesh(i);
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) add_animation(*animation);
  }

  std::string file() { return glb_.file(); }

 private:
  // Each of its meshes gets a node of its own, since only a node has a skin.
  size_t add_node(const aiNode& node) {
    json converted{{"name", node.mName.C_Str()}};
    if (animated_.contains(node.mName.C_Str())) {
      aiVector3D scale, place;
      aiQuaternion turn;
      node.mTransformation.Decompose(scale, turn, place);
      converted.update({{"translation", {place.x, place.y, place.z}},
                        {"rotation", {turn.x, turn.y, turn.z, turn.w}},
                        {"scale", {scale.x, scale.y, scale.z}}});
    } else {
      converted["matrix"] = by_columns(node.mTransformation);
    }
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      if (mesh >= scene_.mNumMeshes) throw std::out_of_range("a node names a mesh that does not exist");
      mesh_nodes_[mesh].push_back(glb_.add("nodes", {{"name", node.mName.C_Str()}, {"mesh", mesh}}));
      converted["children"].push_back(mesh_nodes_[mesh].back());
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      converted["children"].push_back(add_node(*child));
    const size_t index = glb_.add("nodes", converted);
    nodes_.try_emplace(node.mName.C_Str(), index);
    return index;
  }

  template <class Value, class Numbers>
  size_t add_values(const Value* values, size_t count, const Numbers& numbers_of) {
    std::vector<float> numbers;
    for (const Value& value : std::span(values, count))
      for (const float number : numbers_of(value)) numbers.push_back(number);
    return glb_.add_accessor(numbers, std::tuple_size_v<decltype(numbers_of(*values))>);
  }
  static std::array<float, 3> triple(const aiVector3D& v) { return {v.x, v.y, v.z}; }

  json attributes_of(const aiMesh& mesh) {
    const size_t count = mesh.mNumVertices;
    json attributes{{"POSITION", add_values(mesh.mVertices, count, triple)}};
    if (mesh.HasNormals()) attributes["NORMAL"] = add_values(mesh.mNormals, count, triple);
    // 3ds Max calls its first set 1, so a lone one serves as both.
    for (unsigned set = 0; set < 2 && mesh.HasTextureCoords(set); set++)
      attributes["TEXCOORD_1"] = attributes["TEXCOORD_" + std::to_string(set)] =
          add_values(mesh.mTextureCoords[set], count, [](const aiVector3D& uv) {
            return std::array{uv.x, 1 - uv.y};
          });
    if (shows_colors(mesh))
      attributes["COLOR_0"] = add_values(mesh.mColors[0], count, [](const aiColor4D& c) {
        return std::array{linear_channel(c.r), linear_channel(c.g), linear_channel(c.b)};
      });
    return attributes;
  }

  // Beside a texture, vertex colours are mostly masks for a game's shaders, so they are left out.
  bool shows_colors(const aiMesh& mesh) const {
    return mesh.HasVertexColors(0) &&
           (mesh.mMaterialIndex >= scene_.mNumMaterials ||
            scene_.mMaterials[mesh.mMaterialIndex]->GetTextureCount(aiTextureType_DIFFUSE) == 0);
  }

  void add_mesh(unsigned index) {
    const aiMesh& mesh = *scene_.mMeshes[index];
    const unsigned corners = mesh.HasFaces() ? std::min(mesh.mFaces[0].mNumIndices, 3U) : 1;
    std::vector<uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      if (face.mNumIndices == corners) indices.insert(indices.end(), face.mIndices, face.mIndices + corners);
    json primitive{{"attributes", attributes_of(mesh)}, {"mode", corners == 3 ? 4 : corners == 2 ? 1 : 0}};
    if (!indices.empty()) primitive["indices"] = glb_.add_accessor(indices, 1);
    if (mesh.mMaterialIndex < scene_.mNumMaterials &&
        scene_.mMaterials[mesh.mMaterialIndex]->GetName() != aiString(AI_DEFAULT_MATERIAL_NAME)) {
      const auto [entry, is_new] = materials_.try_emplace({mesh.mMaterialIndex, shows_colors(mesh)});
      if (is_new)
        entry->second =
            add_converted_material(glb_, scene_, *scene_.mMaterials[mesh.mMaterialIndex], shows_colors(mesh));
      primitive["material"] = entry->second;
    }
    if (const std::optional<size_t> skin = add_skin(index, primitive["attributes"]))
      for (const size_t node : mesh_nodes_[index]) glb_.root["nodes"][node]["skin"] = *skin;
    glb_.add("meshes", {{"primitives", {primitive}}});
  }

  // A vertex keeps its four strongest bones, and one without any stays with its mesh. Empty without bones, or if one
  // has no node.
  std::optional<size_t> add_skin(unsigned index, json& attributes) {
    const aiMesh& mesh = *scene_.mMeshes[index];
    if (!mesh.HasBones() || mesh_nodes_[index].empty()) return std::nullopt;
    std::vector<uint16_t> joints(4 * size_t(mesh.mNumVertices));
    std::vector<float> weights(joints.size()), binds;
    json nodes;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      if (!nodes_.contains(bone->mName.C_Str())) return std::nullopt;
      for (const auto& [vertex, weight] : std::span(bone->mWeights, bone->mNumWeights)) {
        float* own = &weights.at(4 * size_t(vertex));
        float* weakest = std::min_element(own, own + 4);
        if (weight > *weakest) *weakest = weight, joints[weakest - weights.data()] = uint16_t(nodes.size());
      }
      nodes.push_back(nodes_[bone->mName.C_Str()]);
      std::ranges::copy(by_columns(bone->mOffsetMatrix), std::back_inserter(binds));
    }
    for (size_t first = 0; first < weights.size(); first += 4)
      if (weights[first] == 0) weights[first] = 1, joints[first] = uint16_t(nodes.size());
    nodes.push_back(mesh_nodes_[index][0]);
    std::ranges::copy(by_columns({}), std::back_inserter(binds));
    attributes.update({{"JOINTS_0", glb_.add_accessor(joints, 4)}, {"WEIGHTS_0", glb_.add_accessor(weights, 4)}});
    return glb_.add("skins", {{"joints", nodes}, {"inverseBindMatrices", glb_.add_accessor(binds, 16)}});
  }

  void add_animation(const aiAnimation& animation) {
    json converted{{"name", animation.mName.C_Str()}};
    const double ticks = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
      const auto node = nodes_.find(channel->mNodeName.C_Str());
      const auto add_keys = [&]<class Key>(const char* path, const Key* keys, unsigned count, const auto& numbers_of) {
        if (count == 0 || node == nodes_.end()) return;
        converted["channels"].push_back(
            {{"sampler", converted["samplers"].size()}, {"target", {{"node", node->second}, {"path", path}}}});
        converted["samplers"].push_back(
            {{"input", add_values(keys, count,
                                  [&](const Key& key) { return std::array{float(std::max(key.mTime, 0.0) / ticks)}; })},
             {"output", add_values(keys, count, [&](const Key& key) { return numbers_of(key.mValue); })}});
      };
      add_keys("translation", channel->mPositionKeys, channel->mNumPositionKeys, triple);
      add_keys("rotation", channel->mRotationKeys, channel->mNumRotationKeys, [](const aiQuaternion& q) {
        return std::array{q.x, q.y, q.z, q.w};
      });
      add_keys("scale", channel->mScalingKeys, channel->mNumScalingKeys, triple);
    }
    if (converted.contains("channels")) glb_.add("animations", converted);
  }

  const aiScene& scene_;
  GlbBuilder glb_;
  std::set<std::string> animated_;
  std::map<std::string, size_t> nodes_;
  std::vector<std::vector<size_t>> mesh_nodes_;  // of each mesh
  std::map<std::pair<unsigned, bool>, size_t> materials_;
};

}  // namespace

std::string glb_of(const aiScene& scene, const std::string& extension) {
  return SceneConverter(scene, extension).file();
}

}  // namespace raykiln
