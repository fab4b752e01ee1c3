#include "render/mesh_files.h"

#include <stb_image_write.h>

#include <array>

#include "core/text.h"

namespace raykiln::test {
namespace {

std::vector<std::array<Vec3, 3>> icosahedron() {
  std::vector<Vec3> points;
  for (const double a : {-1.0, 1.0})
    for (const double b : {-std::numbers::phi, std::numbers::phi})
      points.insert(points.end(), {{0, a, b}, {a, b, 0}, {b, 0, a}});
  const auto adjacent = [](Vec3 a, Vec3 b) { return length(a - b) < 2.1; };
  std::vector<std::array<Vec3, 3>> faces;
  for (size_t i = 0; i < points.size(); i++)
    for (size_t j = i + 1; j < points.size(); j++)
      for (size_t k = i + 1; k < points.size(); k++) {
        const Vec3 a = points[i], b = points[j], c = points[k];
        if (adjacent(a, b) && adjacent(b, c) && adjacent(c, a) && dot(cross(b - a, c - a), a) > 0)
          faces.push_back({a, b, c});
      }
  return faces;
}

}  // namespace

std::string smooth_ball_obj() {
  std::string text;
  const auto add_face = [&](Vec3 a, Vec3 b, Vec3 c) {
    for (const Vec3 p : {normalize(a), normalize(b), normalize(c)})
      for (const char* key : {"v ", "vn "}) text += concat(key, p.x, ' ', p.y, ' ', p.z, '\n');
    text += "f -3//-3 -2//-2 -1//-1\n";
  };
  for (const auto& [a, b, c] : icosahedron()) {
    add_face(a, a + b, c + a);
    add_face(b, b + c, a + b);
    add_face(c, c + a, b + c);
    add_face(a + b, b + c, c + a);
  }
  return text;
}

std::string cube_obj() {
  return "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
         "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
}

std::string png_row(const std::vector<uint8_t>& rgba) {
  std::string file;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &file, int(rgba.size() / 4), 1, 4, rgba.data(), 0);
  return file;
}

std::string square_gltf(const std::string& material, const std::string& sampler) {
  return concat(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80}], "buffers": [{"uri": "square.bin", "byteLength": 80}],
    "images": [{"uri": "map.png"}], "textures": [{"source": 0, "sampler": 0}], "samplers": [)",
                sampler, R"(], "materials": [)", material, "]}");
}

std::string square_buffer(float first_u, float last_u) {
  const float values[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0, first_u, 1, last_u, 1, last_u, 0, first_u, 0};
  return {reinterpret_cast<const char*>(values), sizeof values};
}

}  // namespace raykiln::test
