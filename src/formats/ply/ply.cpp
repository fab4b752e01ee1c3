#include "formats/ply/ply.h"

#include "core/os/files.h"
#include "formats/images/textures.h"
#include "formats/model.h"
#include "formats/ply/ply_rows.h"
#include "formats/polygon.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// Three properties that make a vector. False unless the element has them all.
struct Triple {
  std::optional<size_t> x, y, z;

  explicit operator bool() const { return x && y && z; }
  Vec3 of(const PlyRows& row) const { return {row.value(*x), row.value(*y), row.value(*z)}; }
};

class ColorColumns {
 public:
  explicit ColorColumns(const PlyElement& element)
      : rgb_{element.find_value({"red", "diffuse_red", "r"}), element.find_value({"green", "diffuse_green", "g"}),
             element.find_value({"blue", "diffuse_blue", "b"})} {
    if (rgb_) white_ = ply_white(element.properties[*rgb_.x].type);
  }

  explicit operator bool() const { return bool(rgb_); }
  std::array<float, 4> of(const PlyRows& row) const { return vertex_color_from_srgb(rgb_.of(row) / white_); }

 private:
  Triple rgb_;
  double white_ = 1;
};

Mesh read_vertices(PlyRows& rows, const PlyElement& element, const Triple& position) {
  const Triple normal{element.find_value({"nx"}), element.find_value({"ny"}), element.find_value({"nz"})};
  const auto u = element.find_value({"s", "u", "texture_u", "texture_s"});
  const auto v = element.find_value({"t", "v", "texture_v", "texture_t"});
  const ColorColumns color(element);
  Mesh mesh;
  mesh.positions.reserve(element.count);
  if (normal) mesh.normals.reserve(element.count);
  if (u && v) mesh.uvs[0].reserve(element.count);
  if (color) mesh.colors.reserve(element.count);
  rows.read(element, [&] {
    mesh.positions.push_back(position.of(rows).as<float>());
    if (!is_finite(mesh.positions.back())) throw rows.error("its position is not finite");
    if (normal) mesh.normals.push_back(normal.of(rows).as<float>());
    if (u && v) mesh.uvs[0].push_back(uv_from_bottom_left(rows.value(*u), rows.value(*v)));
    if (color) mesh.colors.push_back(color.of(rows));
  });
  return mesh;
}

uint32_t to_vertex(const PlyRows& rows, double index, const Mesh& mesh) {
  if (index >= 0 && index < double(mesh.positions.size()) && uint32_t(index) == index) return uint32_t(index);
  throw rows.error("the vertex index ", index, " is out of range: there are ", mesh.positions.size(), " vertices");
}

// Where faces bring colours or texture coordinates, each gets vertices of its own.
Mesh read_faces(PlyRows& rows, const PlyElement& element, Mesh shared) {
  const size_t indices = *element.find_indices();
  const auto corner_uvs = element.find_list({"texcoord"});
  const ColorColumns face_color(element);
  // MeshLab writes both kinds of colour, and fills the one that is not in use with a constant.
  const bool vertex_colors_vary = std::ranges::adjacent_find(shared.colors, std::not_equal_to()) != shared.colors.end();
  const bool use_face_colors = face_color && !vertex_colors_vary, separate = use_face_colors || corner_uvs;

  Mesh mesh;
  const auto copy_vertex = [&](uint32_t vertex, size_t place) {
    mesh.positions.push_back(shared.positions[vertex]);
    if (!shared.normals.empty()) mesh.normals.push_back(shared.normals[vertex]);
    if (use_face_colors || !shared.colors.empty())
      mesh.colors.push_back(use_face_colors ? face_color.of(rows) : shared.colors[vertex]);
    if (corner_uvs) {
      const auto uvs = rows.list(*corner_uvs);
      const bool given = 2 * place + 1 < uvs.size();
      mesh.uvs[0].push_back(uv_from_bottom_left(given ? uvs[2 * place] : 0, given ? uvs[2 * place + 1] : 0));
    } else if (!shared.uvs[0].empty()) {
      mesh.uvs[0].push_back(shared.uvs[0][vertex]);
    }
    return uint32_t(mesh.positions.size() - 1);
  };

  std::vector<std::array<uint32_t, 3>> triangles;
  triangles.reserve(element.count);
  std::vector<uint32_t> corners;
  rows.read(element, [&] {
    corners.clear();
    for (const double index : rows.list(indices)) corners.push_back(to_vertex(rows, index, shared));
    if (corners.size() < 3) return;
    const size_t first = triangles.size();
    triangulate(shared.positions, corners, triangles);
    if (separate)
      for (size_t place = 0; place < corners.size(); place++) corners[place] = copy_vertex(corners[place], place);
    for (auto& triangle : std::span(triangles).subspan(first))
      for (uint32_t& place : triangle) place = corners[place];
  });
  if (!separate) mesh = std::move(shared);
  mesh.triangles = std::move(triangles);
  return mesh;
}

// An index of -1 ends a strip.
Mesh read_strips(PlyRows& rows, const PlyElement& element, Mesh mesh) {
  std::vector<uint32_t> strip;
  const auto end_strip = [&] {
    append_strip(strip, mesh.triangles);
    strip.clear();
  };
  rows.read(element, [&] {
    for (const double index : rows.list(*element.find_indices()))
      index == -1 ? end_strip() : strip.push_back(to_vertex(rows, index, mesh));
    end_strip();
  });
  return mesh;
}

Mesh read_body(const std::filesystem::path& path, const PlyHeader& header, PlyRows rows) {
  const auto& elements = header.elements;
  const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
  const auto faces = std::ranges::find_if(elements, &PlyElement::has_faces);
  Triple position;
  if (vertices != elements.end())
    position = {vertices->find_value({"x"}), vertices->find_value({"y"}), vertices->find_value({"z"})};
  if (!position) throw input_error(path.string(), ": the file has no vertices with x, y and z");
  if (faces == elements.end()) return {};

  const auto add_faces = faces->name == "face" ? read_faces : read_strips;
  Mesh mesh;
  std::optional<PlyRows> early_faces;  // they have to wait for the positions
  for (auto element = elements.begin(); element != elements.end(); ++element) {
    if (element == vertices) {
      mesh = read_vertices(rows, *element, position);
    } else if (element == faces && vertices < faces) {
      mesh = add_faces(rows, *faces, std::move(mesh));
    } else {
      if (element == faces) early_faces = rows;
      rows.read(*element, [] {});
    }
  }
  if (early_faces) mesh = add_faces(*early_faces, *faces, std::move(mesh));
  return mesh;
}

}  // namespace

Scene read_ply(const std::filesystem::path& path, const MessageSink& warn) {
  const std::string file = narrowed(read_file(path));
  WordReader text(path, file);
  const PlyHeader header = read_ply_header(text);
  Scene scene = scene_of(read_body(path, header, {path, header, text}), UpAxis::y);
  if (triangle_count(scene) == 0)
    throw input_error(path.string(), ": the file has no faces, so it can be read as particles but not as a mesh");

  if (header.texture_files.size() > 1) {
    warn(concat(path.string(), ": its textures are left out, because only one to a PLY file is supported"));
  } else if (!header.texture_files.empty() && !scene.meshes[0].uvs[0].empty()) {
    scene.textures = decode_textures({linked_image(path, header.texture_files[0])}, path, warn);
    scene.materials[0].texture(TextureSlot::color).texture = 0;
    prune_textures(scene);
    if (!scene.textures.empty()) scene.materials[0].color = Color::all(1);
  }
  return scene;
}

}  // namespace raykiln
