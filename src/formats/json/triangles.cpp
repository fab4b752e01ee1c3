#include "formats/json/triangles.h"

#include "formats/json/transform.h"
#include "formats/model.h"

namespace raykiln {
namespace {

template <size_t size>
std::array<float, size> read_floats(const Node& node) {
  std::array<float, size> values{};
  std::ranges::transform(node.numbers(size), values.begin(), [](double value) { return float(value); });
  return values;
}

Vec3f read_point(const Node& node) { return node.vector().as<float>(); }

std::array<float, 4> read_vertex_color(const Node& node) {
  if (node.is_array() && node.items().size() == 4) return read_floats<4>(node);
  const Vec3f color = node.color().as<float>();
  return {color.x, color.y, color.z, 1};
}

template <class Value>
std::vector<Value> read_each(const Node& list, Value (*read)(const Node&)) {
  const std::vector<Node> items = list.items();
  std::vector<Value> values(items.size());
  std::ranges::transform(items, values.begin(), read);
  return values;
}

template <class Value>
std::vector<Value> read_attribute(const Node& object, std::string_view key, size_t count, Value (*read)(const Node&)) {
  const auto list = object.find(key);
  if (!list) return {};
  std::vector<Value> values = read_each(*list, read);
  if (values.size() != count) throw list->error(concat("has ", values.size(), " items for ", count, " positions"));
  return values;
}

std::array<uint32_t, 3> read_corners(const Node& node, size_t vertex_count) {
  const std::vector<double> corners = node.numbers(3);
  for (const double index : corners)
    if (index < 0 || index >= double(vertex_count) || index != std::floor(index))
      throw node.error(concat(index, " is not one of the ", vertex_count, " positions, which count from 0"));
  return {uint32_t(corners[0]), uint32_t(corners[1]), uint32_t(corners[2])};
}

}  // namespace

void add_triangles(const Node& node, const MaterialOf& material_of, Scene& scene) {
  node.allow_keys({"type", "name", "visibility", "positions", "indices", "normals", "tangents", "uvs", "second_uvs",
                   "colors", "material", "transform", "instances"});
  Mesh mesh{.positions = read_each(node.at("positions"), read_point), .material = material_of(node)};
  const size_t count = mesh.positions.size();
  mesh.normals = read_attribute(node, "normals", count, read_point);
  mesh.tangents = read_attribute(node, "tangents", count, read_floats<4>);
  mesh.uvs[0] = read_attribute(node, "uvs", count, read_floats<2>);
  mesh.uvs[1] = read_attribute(node, "second_uvs", count, read_floats<2>);
  mesh.colors = read_attribute(node, "colors", count, read_vertex_color);
  for (const Node& corners : node.at("indices").items()) mesh.triangles.push_back(read_corners(corners, count));
  clean_attributes(mesh);
  const auto index = uint32_t(scene.meshes.size());
  scene.meshes.push_back(std::move(mesh));

  const Transform transform = read_transform(node);
  const auto instances = node.find("instances");
  if (!instances) return scene.instances.push_back({index, transform});
  for (const Node& instance : instances->items()) {
    instance.allow_keys({"transform", "material"});
    scene.instances.push_back({index, read_transform(instance) * transform,
                               instance.find("material") ? std::optional(material_of(instance)) : std::nullopt});
  }
}

}  // namespace raykiln
