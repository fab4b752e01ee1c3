#include "formats/ply/ply.h"

#include "formats/input.h"
#include "formats/local_origin.h"
#include "formats/model.h"
#include "formats/ply/ply_rows.h"
#include "formats/ply/ply_textures.h"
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

// The numbered names are those of Mitsuba, and of its exporter for Blender.
class ColorColumns {
 public:
  explicit ColorColumns(const PlyElement& element)
      : rgb_{element.find_value({"red", "diffuse_red", "r", "color_0", "col_0", "attribute_0"}),
             element.find_value({"green", "diffuse_green", "g", "color_1", "col_1", "attribute_1"}),
             element.find_value({"blue", "diffuse_blue", "b", "color_2", "col_2", "attribute_2"})} {
    if (rgb_) white_ = ply_white(element.properties[*rgb_.x].type);
  }

  explicit operator bool() const { return bool(rgb_); }
  std::array<float, 4> of(const PlyRows& row) const { return vertex_color_from_srgb(rgb_.of(row) / white_); }

 private:
  Triple rgb_;
  double white_ = 1;
};

void read_vertices(PlyRows& rows, const PlyElement& element, const Triple& position, PlyBody& body) {
  const Triple normal{element.find_value({"nx"}), element.find_value({"ny"}), element.find_value({"nz"})};
  const auto u = element.find_value({"s", "u", "texture_u", "texture_s"});
  const auto v = element.find_value({"t", "v", "texture_v", "texture_t"});
  const ColorColumns color(element);
  Mesh& mesh = body.mesh;
  std::vector<Vec3> positions;
  positions.reserve(element.count);
  if (normal) mesh.normals.reserve(element.count);
  if (u && v) mesh.uvs[0].reserve(element.count);
  if (color) mesh.colors.reserve(element.count);
  rows.read(element, [&] {
    positions.push_back(position.of(rows));
    if (!is_finite(positions.back().as<float>())) throw rows.error("its position is not finite");
    if (normal) mesh.normals.push_back(normal.of(rows).as<float>());
    if (u && v) mesh.uvs[0].push_back(uv_from_bottom_left(rows.value(*u), rows.value(*v)));
    if (color) mesh.colors.push_back(color.of(rows));
  });
  body.origin = local_origin(positions);
  mesh.positions = relative_to(body.origin, positions);
}

uint32_t to_vertex(const PlyRows& rows, double index, const Mesh& mesh) {
  if (index >= 0 && index < double(mesh.positions.size()) && uint32_t(index) == index) return uint32_t(index);
  throw rows.error("the vertex index ", index, " is out of range: there are ", mesh.positions.size(), " vertices");
}

// Where faces bring colours or texture coordinates, each gets vertices of its own.
void read_faces(PlyRows& rows, const PlyElement& element, PlyBody& body) {
  Mesh& shared = body.mesh;
  const size_t indices = *element.find_indices();
  const auto corner_uvs = element.find_list({"texcoord"}), texture_number = element.find_value({"texnumber"});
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
    if (texture_number) body.texture_numbers.resize(triangles.size(), float(rows.value(*texture_number)));
  });
  if (separate) body.mesh = std::move(mesh);
  body.mesh.triangles = std::move(triangles);
}

// An index of -1 ends a strip.
void read_strips(PlyRows& rows, const PlyElement& element, PlyBody& body) {
  Mesh& mesh = body.mesh;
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
}

PlyBody read_body(const std::filesystem::path& path, const PlyHeader& header, PlyRows rows) {
  const auto& elements = header.elements;
  const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
  const auto faces = std::ranges::find_if(elements, &PlyElement::has_faces);
  Triple position;
  if (vertices != elements.end())
    position = {vertices->find_value({"x"}), vertices->find_value({"y"}), vertices->find_value({"z"})};
  if (!position) throw input_error(path.string(), ": the file has no vertices with x, y and z");
  if (faces == elements.end()) return {};

  const auto add_faces = faces->name == "face" ? read_faces : read_strips;
  PlyBody body;
  std::optional<PlyRows> early_faces;  // they have to wait for the positions
  for (auto element = elements.begin(); element != elements.end(); ++element) {
    if (element == vertices) {
      read_vertices(rows, *element, position, body);
    } else if (element == faces && vertices < faces) {
      add_faces(rows, *faces, body);
    } else {
      if (element == faces) early_faces = rows;
      rows.read(*element, [] {});
    }
  }
  if (early_faces) add_faces(*early_faces, *faces, body);
  return body;
}

}  // namespace

bool looks_like_ply(const FileHead& head) { return lower_case(head.first_row()) == "ply"; }

Scene read_ply(const std::filesystem::path& path, const ReadContext& context) {
  const std::string file = narrowed(read_input(path));
  WordReader text(path, file);
  const PlyHeader header = read_ply_header(text);
  PlyBody body = read_body(path, header, {path, header, text});
  if (body.mesh.triangles.empty())
    throw input_error(path.string(), ": the file has no faces, so it can be read as particles but not as a mesh");
  if (context.skips_materials) return scene_of(std::move(body.mesh), UpAxis::y, body.origin);
  return textured_scene(std::move(body), header.texture_files, path, context);
}

}  // namespace raykiln
