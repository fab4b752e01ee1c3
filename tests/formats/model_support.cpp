#include "formats/model_support.h"

#include <webp/encode.h>

#include "formats/gltf/gltf.h"

namespace raykiln::test {

Scene ModelFile::read(std::string_view content) {
  warnings.clear();
  inputs.clear();
  return reader_(folder.write(name_, content),
                 {.warn = [&](const std::string& message) { warnings.push_back(message); },
                  .asset_root = asset_root,
                  .note_input = [&](const std::filesystem::path& path) { inputs.insert(path.filename().string()); }});
}

std::string ModelFile::error(std::string_view content) {
  return error_message(ExitCode::input, [&] { read(content); });
}

Scene read_gltf(const std::filesystem::path& path, const ReadContext& context) {
  return open_gltf(path, {}, context)->read(0).value();
}

std::string tga_image(const std::vector<uint8_t>& rgba) {
  std::string file = bytes_of<uint16_t>({0, 2, 0, 0, 0, 0, uint16_t(rgba.size() / 4), 1, 32});
  for (size_t i = 0; i < rgba.size(); i += 4)
    file += bytes_of<uint8_t>({rgba[i + 2], rgba[i + 1], rgba[i], rgba[i + 3]});
  return file;
}

std::string webp_image(const std::vector<uint8_t>& rgba) {
  uint8_t* bytes = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(rgba.data(), int(rgba.size() / 4), 1, int(rgba.size()), &bytes);
  std::string file(bytes, bytes + size);
  WebPFree(bytes);
  return file;
}

std::array<double, 2> facing_areas(const Mesh& mesh) {
  std::array<double, 2> areas{};
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 origin = mesh.positions[a].as<double>();
    const double area = cross(mesh.positions[b].as<double>() - origin, mesh.positions[c].as<double>() - origin).z / 2;
    areas[area < 0 ? 1 : 0] += std::abs(area);
  }
  return areas;
}

bool is_valid(const Scene& scene) {
  bool valid = true;
  for (const Mesh& mesh : scene.meshes) {
    const size_t count = mesh.positions.size();
    for (const size_t size :
         {mesh.normals.size(), mesh.tangents.size(), mesh.uvs[0].size(), mesh.uvs[1].size(), mesh.colors.size()})
      valid &= size == 0 || size == count;
    for (const Vec3f position : mesh.positions) valid &= is_finite(position);
    for (const auto& triangle : mesh.triangles) valid &= std::ranges::max(triangle) < count;
    valid &= mesh.material < scene.materials.size();
  }
  for (const Instance& instance : scene.instances) valid &= instance.mesh < scene.meshes.size();
  for (const Material& material : scene.materials)
    for (const TextureUse& use : material.textures) valid &= use.texture < int(scene.textures.size()) && use.uv_set < 2;
  for (const Texture& texture : scene.textures)
    valid &= texture.width > 0 && texture.rgba.size() == size_t(4) * texture.width * texture.height;
  return valid;
}

}  // namespace raykiln::test
