#include "formats/pbrt/meshes.h"

#include "formats/file_limits.h"
#include "formats/pbrt/loop_subdivision.h"

namespace raykiln::pbrt {
namespace {

std::vector<Vec3f> as_vectors(std::span<const double> numbers) {
  std::vector<Vec3f> vectors(numbers.size() / 3);
  for (size_t i = 0; i < vectors.size(); i++)
    vectors[i] = Vec3{numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]}.as<float>();
  return vectors;
}

// A shape of one face needs no indices.
template <size_t corners>
std::vector<std::array<uint32_t, corners>> faces_of(const Statement& shape, size_t vertex_count) {
  constexpr double in_order[] = {0, 1, 2, 3};
  std::span<const double> indices = shape.unchecked_numbers("indices", corners);
  if (indices.empty() && vertex_count != corners) throw shape.error("the shape needs \"integer indices\"");
  if (indices.empty()) indices = std::span(in_order).first(corners);
  std::vector<std::array<uint32_t, corners>> faces(indices.size() / corners);
  for (size_t i = 0; i < indices.size(); i++) {
    if (!(indices[i] >= 0 && indices[i] < double(vertex_count)))
      throw shape.error("the vertex index ", indices[i], " is out of range: there are ", vertex_count, " vertices");
    faces[i / corners][i % corners] = uint32_t(indices[i]);
  }
  return faces;
}

Mesh vertices_of(const Statement& shape) {
  shape.ignore({"S", "faceIndices", "emissionfilename", "discarddegenerateUVs"});
  Mesh mesh{.positions = points_of(shape, "P")};
  const auto attribute = [&](std::string_view name, size_t size) {
    const std::span<const double> numbers = shape.unchecked_numbers(name, size);
    if (!numbers.empty() && numbers.size() < size * mesh.positions.size())
      throw shape.error_in(*shape.find(name), "has ", numbers.size() / size, " values for ", mesh.positions.size(),
                           " vertices");
    return numbers.first(numbers.empty() ? 0 : size * mesh.positions.size());
  };
  mesh.normals = as_vectors(attribute("N", 3));
  const std::span<const double> uvs = attribute(shape.find("st") != nullptr ? "st" : "uv", 2);
  for (size_t i = 0; i < uvs.size(); i += 2) mesh.uvs[0].push_back(uv_from_bottom_left(uvs[i], uvs[i + 1]));
  return mesh;
}

// The corners are those at (0, 0), (1, 0), (0, 1) and (1, 1).
void add_bilinear_patch(Mesh& mesh, const Mesh& control, std::array<uint32_t, 4> corners, uint32_t cells) {
  const auto blend = [&](const auto& value_at, float u, float v) {
    return (value_at(corners[0]) * (1 - u) + value_at(corners[1]) * u) * (1 - v) +
           (value_at(corners[2]) * (1 - u) + value_at(corners[3]) * u) * v;
  };
  const auto position = [&](uint32_t i) { return control.positions[i]; };
  const auto normal = [&](uint32_t i) { return control.normals[i]; };
  const auto uv = [&](uint32_t i) { return Vec3f{control.uvs[0][i][0], control.uvs[0][i][1], 0}; };
  const Vec3f diagonal = position(corners[3]) - position(corners[0]);
  const Vec3f twist =
      diagonal - (position(corners[1]) - position(corners[0])) - (position(corners[2]) - position(corners[0]));
  if (length(twist) <= 1e-4f * length(diagonal)) cells = 1;

  add_grid_triangles(mesh, mesh.positions.size(), cells, cells);
  for (uint32_t row = 0; row <= cells; row++)
    for (uint32_t column = 0; column <= cells; column++) {
      const float u = float(column) / float(cells), v = float(row) / float(cells);
      const Vec3f along_u = blend(position, 1, v) - blend(position, 0, v);
      const Vec3f along_v = blend(position, u, 1) - blend(position, u, 0);
      const Vec3f mapped = control.uvs[0].empty() ? Vec3f{u, 1 - v, 0} : blend(uv, u, v);
      mesh.positions.push_back(blend(position, u, v));
      mesh.normals.push_back(control.normals.empty() ? cross(along_u, along_v) : blend(normal, u, v));
      mesh.uvs[0].push_back({mapped.x, mapped.y});
    }
}

}  // namespace

std::vector<Vec3f> points_of(const Statement& shape, std::string_view name) {
  const std::span<const double> numbers = shape.numbers(name, 3);
  if (numbers.empty()) throw shape.error("the shape needs \"point3 ", name, "\"");
  return as_vectors(numbers);
}

void add_grid_triangles(Mesh& mesh, size_t first, uint32_t columns, uint32_t rows) {
  for (uint32_t row = 0; row < rows; row++)
    for (uint32_t column = 0; column < columns; column++) {
      const uint32_t corner = uint32_t(first) + row * (columns + 1) + column, above = corner + columns + 1;
      mesh.triangles.insert(mesh.triangles.end(), {{corner, corner + 1, above + 1}, {corner, above + 1, above}});
    }
}

Mesh triangle_mesh(const Statement& shape) {
  Mesh mesh = vertices_of(shape);
  mesh.triangles = faces_of<3>(shape, mesh.positions.size());
  return mesh;
}

// The more patches there are, the smaller is each in the picture.
Mesh bilinear_mesh(const Statement& shape) {
  const Mesh control = vertices_of(shape);
  const auto patches = faces_of<4>(shape, control.positions.size());
  const auto cells = uint32_t(std::clamp(std::sqrt(4096.0 / double(patches.size())), 1.0, 16.0));
  Mesh mesh;
  for (const auto& corners : patches) add_bilinear_patch(mesh, control, corners, cells);
  return mesh;
}

Mesh loop_mesh(Reading& reading, const Statement& shape) {
  Mesh mesh{.positions = points_of(shape, "P")};
  mesh.triangles = faces_of<3>(shape, mesh.positions.size());
  shape.ignore({"scheme"});
  const auto levels = int(shape.integer("levels", shape.integer("nlevels", 3, 0, 20), 0, 20));
  const auto count = double(mesh.triangles.size());
  reading.triangles_beyond_ratio +=
      std::max(std::ldexp(count, 2 * levels) - count * file_limits::pbrt_subdivision_ratio, 0.0);
  if (reading.triangles_beyond_ratio > file_limits::pbrt_subdivision_free_size ||
      std::ldexp(count, 2 * levels) > file_limits::mesh_size)
    throw shape.error("subdividing ", count, " triangles ", levels,
                      " times passes the limit on the triangles that subdivision makes; give fewer levels");
  // pbrt's normals point to the side from which the corners run clockwise.
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  subdivide(mesh, levels);
  return mesh;
}

Mesh height_field(const Statement& shape) {
  const auto columns = uint32_t(shape.integer("nu", 0, 2, 1 << 20)),
             rows = uint32_t(shape.integer("nv", 0, 2, 1 << 20));
  const std::span<const double> heights = shape.numbers("Pz");
  if (heights.size() != size_t(columns) * rows)
    throw shape.error("\"float Pz\" has ", heights.size(), " heights for a grid of ", columns, "x", rows);
  Mesh mesh;
  for (uint32_t row = 0; row < rows; row++)
    for (uint32_t column = 0; column < columns; column++) {
      const Vec3 position{column / (columns - 1.0), row / (rows - 1.0), heights[mesh.positions.size()]};
      mesh.positions.push_back(position.as<float>());
      mesh.uvs[0].push_back(uv_from_bottom_left(position.x, position.y));
    }
  add_grid_triangles(mesh, 0, columns - 1, rows - 1);
  return mesh;
}

}  // namespace raykiln::pbrt
