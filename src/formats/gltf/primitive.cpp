#include "formats/gltf/primitive.h"

#include <numeric>

#include "formats/gltf/accessor.h"
#include "formats/local_origin.h"
#include "formats/model.h"
#include "formats/polygon.h"

namespace raykiln::gltf {
namespace {

// The attributes of a primitive or of a morph target.
struct Attributes {
  const Document& document;
  const std::map<std::string, int>& accessors;
  size_t vertex_count;

  // Empty when absent.
  template <class Element>
  std::vector<Element> read(const std::string& name) const {
    if (!accessors.contains(name)) return {};
    std::vector<Element> values = read_accessor<Element>(document, accessors.at(name));
    if (values.size() != vertex_count)
      throw document.error("accessor ", accessors.at(name), " has ", values.size(), " values of ", name, " for ",
                           vertex_count, " vertices");
    return values;
  }
};

std::vector<uint32_t> read_indices(const Document& document, const tinygltf::Primitive& primitive,
                                   size_t vertex_count) {
  std::vector<uint32_t> indices;
  if (primitive.indices >= 0) {
    indices = read_accessor<uint32_t>(document, primitive.indices);
    for (const uint32_t index : indices)
      if (index >= vertex_count)
        throw document.error("the vertex index ", index, " in accessor ", primitive.indices,
                             " is out of range: there are ", vertex_count, " vertices");
  } else {
    indices.resize(vertex_count);
    std::iota(indices.begin(), indices.end(), 0);
  }

  return indices;
}

std::vector<std::array<uint32_t, 3>> triangles_of(const tinygltf::Primitive& primitive,
                                                  const std::vector<uint32_t>& indices) {
  std::vector<std::array<uint32_t, 3>> triangles;
  triangles.reserve(indices.size() / 3);
  if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    append_strip(indices, triangles);
  } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    for (size_t i = 2; i < indices.size(); i++) triangles.push_back({indices[0], indices[i - 1], indices[i]});
  } else {
    for (size_t i = 2; i < indices.size(); i += 3) triangles.push_back({indices[i - 2], indices[i - 1], indices[i]});
  }
  return triangles;
}

// Only the first three components move, which spares a tangent's sign and a colour's alpha.
template <class Element>
void morph(std::vector<Element>& values, const Attributes& target, const std::string& name, double weight) {
  if (values.empty()) return;
  const std::vector<Element> offsets = target.read<Element>(name);
  constexpr int components = std::is_same_v<Element, Float2> ? 2 : 3;
  for (size_t i = 0; i < offsets.size(); i++)
    for (int c = 0; c < components; c++) values[i][c] += float(weight * offsets[i][c]);
}

// The weighted mean of the joints that move each vertex.
std::vector<Transform> blend_joints(const Attributes& attributes, std::span<const Transform> joints) {
  std::vector<Transform> blends(attributes.vertex_count, scaling({}));
  std::vector<double> totals(attributes.vertex_count);
  for (int set = 0;; set++) {
    const auto indices = attributes.read<Float4>(concat("JOINTS_", set));
    const auto weights = attributes.read<Float4>(concat("WEIGHTS_", set));
    if (indices.empty() || weights.empty()) break;
    for (size_t i = 0; i < blends.size(); i++)
      for (int k = 0; k < 4; k++) {
        const double index = indices[i][k], weight = weights[i][k];
        if (weight == 0) continue;
        if (!(index >= 0 && index < double(joints.size())))
          throw attributes.document.error("joint ", index, " does not exist");
        for (const auto column : {&Transform::x, &Transform::y, &Transform::z, &Transform::origin})
          blends[i].*column += joints[size_t(index)].*column * weight;
        totals[i] += weight;
      }
  }
  // Quantised weights do not quite sum to 1. A vertex without any follows the first joint.
  for (size_t i = 0; i < blends.size(); i++)
    blends[i] = totals[i] > 0 ? scaling(Vec3::all(1 / totals[i])) * blends[i] : joints[0];
  return blends;
}

}  // namespace

PlacedMesh moved(Mesh mesh, const std::function<Transform(size_t vertex)>& transform_of) {
  std::vector<Vec3> places(mesh.positions.size());
  for (size_t i = 0; i < places.size(); i++) places[i] = transform_of(i).point(mesh.positions[i].as<double>());
  const Vec3 origin = local_origin(places);
  for (size_t i = 0; i < places.size(); i++) transform_vertex(mesh, i, transform_of(i));
  mesh.positions = relative_to(origin, places);
  return {std::move(mesh), origin};
}

PlacedMesh read_primitive(const Document& document, const tinygltf::Primitive& primitive, UvSources uv_sources,
                          std::span<const double> weights, std::span<const Transform> joints) {
  const int position_accessor = primitive.attributes.at("POSITION");
  Mesh mesh{.positions = read_accessor<Vec3f>(document, position_accessor)};
  const size_t vertex_count = mesh.positions.size();
  const auto for_each_attribute = [&](const auto& visit) {
    visit(mesh.normals, "NORMAL");
    if (!mesh.normals.empty()) visit(mesh.tangents, "TANGENT");
    visit(mesh.colors, "COLOR_0");
    for (int set = 0; set < 2; set++) visit(mesh.uvs[set], concat("TEXCOORD_", uv_sources[set]));
  };

  const Attributes attributes{document, primitive.attributes, vertex_count};
  for_each_attribute([&]<class Element>(std::vector<Element>& values, const std::string& name) {
    values = attributes.read<Element>(name);
  });
  if (primitive.mode >= TINYGLTF_MODE_TRIANGLES)
    mesh.triangles = triangles_of(primitive, read_indices(document, primitive, vertex_count));

  for (size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); i++) {
    if (weights[i] == 0) continue;
    const Attributes target{document, primitive.targets[i], vertex_count};
    morph(mesh.positions, target, "POSITION", weights[i]);
    for_each_attribute([&](auto& values, const std::string& name) { morph(values, target, name, weights[i]); });
  }
  if (joints.empty()) return {std::move(mesh)};
  const std::vector<Transform> blends = blend_joints(attributes, joints);
  return moved(std::move(mesh), [&](size_t vertex) { return blends[vertex]; });
}

Wires wires_of(const Document& document, const tinygltf::Primitive& primitive, Mesh vertices) {
  std::vector<uint32_t> indices = read_indices(document, primitive, vertices.positions.size());
  if (primitive.mode == TINYGLTF_MODE_POINTS) return {std::move(vertices), std::move(indices)};
  Wires wires{std::move(vertices)};
  for (size_t i = 1; i < indices.size(); i += primitive.mode == TINYGLTF_MODE_LINE ? 2 : 1)
    wires.lines.push_back({indices[i - 1], indices[i]});
  if (primitive.mode == TINYGLTF_MODE_LINE_LOOP && indices.size() > 2)
    wires.lines.push_back({indices.back(), indices[0]});
  return wires;
}

}  // namespace raykiln::gltf
