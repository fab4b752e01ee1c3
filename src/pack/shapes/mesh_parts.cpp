#include "pack/shapes/mesh_parts.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace raykiln {
namespace {

// For each vertex, one that stands for all that are joined to it, by triangles or by lying at the same place.
std::vector<uint32_t> connected_vertices(const Mesh& mesh) {
  std::vector<uint32_t> leaders(mesh.positions.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](uint32_t vertex) {
    while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  const auto join = [&](uint32_t a, uint32_t b) {
    const uint32_t first = leader_of(a), second = leader_of(b);
    leaders[std::max(first, second)] = std::min(first, second);
  };
  const auto place = [&](uint32_t vertex) {
    const Vec3f position = mesh.positions[vertex];
    return std::array{position.x, position.y, position.z};
  };
  std::vector<uint32_t> order = leaders;
  std::ranges::sort(order, {}, place);
  for (size_t i = 1; i < order.size(); i++)
    if (place(order[i]) == place(order[i - 1])) join(order[i], order[i - 1]);
  for (const auto& [a, b, c] : mesh.triangles) join(a, b), join(a, c);
  for (uint32_t vertex = 0; vertex < leaders.size(); vertex++) leaders[vertex] = leader_of(vertex);
  return leaders;
}

Mesh with_only(const Mesh& mesh, const std::vector<uint32_t>& triangles) {
  Mesh part{.material = mesh.material};
  std::vector<uint32_t> numbers(mesh.positions.size(), UINT32_MAX);
  for (const uint32_t triangle : triangles) {
    for (uint32_t& vertex : part.triangles.emplace_back(mesh.triangles[triangle])) {
      const auto copy = [&](const auto& from, auto& to) {
        if (!from.empty()) to.push_back(from[vertex]);
      };
      if (numbers[vertex] == UINT32_MAX) {
        numbers[vertex] = uint32_t(part.positions.size());
        copy(mesh.positions, part.positions), copy(mesh.normals, part.normals), copy(mesh.tangents, part.tangents);
        copy(mesh.uvs[0], part.uvs[0]), copy(mesh.uvs[1], part.uvs[1]), copy(mesh.colors, part.colors);
      }
      vertex = numbers[vertex];
    }
  }
  return part;
}

// Empty if all are alike. Within a factor of two in length is alike, and so is all that is a thousandth of the largest.
std::vector<Mesh> parts_by_size(const Mesh& mesh) {
  constexpr int most_halvings = 10;
  const std::vector<uint32_t> leaders = connected_vertices(mesh);
  std::vector<Boxf> boxes(leaders.size());
  for (size_t vertex = 0; vertex < leaders.size(); vertex++) boxes[leaders[vertex]].extend(mesh.positions[vertex]);
  const auto size_of = [&](const auto& triangle) { return length(boxes[leaders[triangle[0]]].size()); };
  float largest = 0;
  for (const auto& triangle : mesh.triangles) largest = std::max(largest, size_of(triangle));

  std::map<int, std::vector<uint32_t>> by_size;
  for (uint32_t i = 0; largest > 0 && i < mesh.triangles.size(); i++)
    by_size[std::min(std::ilogb(largest / size_of(mesh.triangles[i])), most_halvings)].push_back(i);
  std::vector<Mesh> parts;
  if (by_size.size() > 1)
    for (const auto& [size, triangles] : by_size) parts.push_back(with_only(mesh, triangles));
  return parts;
}

}  // namespace

void split_meshes_by_size(Scene& scene, const std::vector<bool>& wanted) {
  std::map<uint32_t, std::vector<uint32_t>> parts_of_mesh;
  for (size_t i = 0, count = scene.instances.size(); i < count; i++) {
    Instance instance = scene.instances[i];
    if (!wanted[material_of(scene, instance)]) continue;
    const auto [parts, is_new] = parts_of_mesh.try_emplace(instance.mesh);
    for (Mesh& part : is_new ? parts_by_size(scene.meshes[instance.mesh]) : std::vector<Mesh>{}) {
      parts->second.push_back(uint32_t(scene.meshes.size()));
      scene.meshes.push_back(std::move(part));
    }
    for (const uint32_t part : parts->second) {
      instance.mesh = part;
      (part == parts->second[0] ? scene.instances[i] : scene.instances.emplace_back()) = instance;
    }
  }
}

}  // namespace raykiln
