#include "formats/ply/ply_textures.h"

#include <map>
#include <unordered_map>

#include "formats/images/textures.h"
#include "formats/model.h"

namespace raykiln {
namespace {

constexpr int untextured = -1;

// By texture. Each keeps only the vertices that it uses.
std::map<int, Mesh> split_by_texture(PlyBody body, size_t texture_count) {
  std::map<int, Mesh> parts;
  const Mesh& whole = body.mesh;
  const bool is_textured = texture_count > 0 && !whole.uvs[0].empty();
  if (!is_textured || texture_count == 1 || body.texture_numbers.empty()) {
    parts[is_textured ? 0 : untextured] = std::move(body.mesh);
    return parts;
  }
  std::unordered_map<uint64_t, uint32_t> places;  // by texture and vertex
  for (size_t i = 0; i < whole.triangles.size(); i++) {
    const double number = body.texture_numbers[i];
    const int texture = number >= 0 && number < double(texture_count) ? int(number) : untextured;
    Mesh& part = parts[texture];
    for (uint32_t& vertex : part.triangles.emplace_back(whole.triangles[i])) {
      const auto [place, is_new] = places.try_emplace(uint64_t(texture) << 32 | vertex, part.positions.size());
      if (is_new) {
        part.positions.push_back(whole.positions[vertex]);
        part.uvs[0].push_back(whole.uvs[0][vertex]);
        if (!whole.normals.empty()) part.normals.push_back(whole.normals[vertex]);
        if (!whole.colors.empty()) part.colors.push_back(whole.colors[vertex]);
      }
      vertex = place->second;
    }
  }
  return parts;
}

}  // namespace

Scene textured_scene(PlyBody body, const std::vector<std::string>& texture_names, const std::filesystem::path& path,
                     const ReadContext& context) {
  const LinkFinder finder(path, context);
  std::vector<Link> links;
  links.reserve(texture_names.size());
  for (const std::string& name : texture_names) links.push_back(finder.find(path, name));

  const Vec3 origin = body.origin;
  Scene scene;
  std::vector<EncodedImage> images;
  for (auto& [texture, mesh] : split_by_texture(std::move(body), links.size())) {
    mesh.material = uint32_t(scene.materials.size());
    Material& material = scene.materials.emplace_back(default_material(!mesh.colors.empty()));
    add_at(scene, std::move(mesh), origin);
    if (texture == untextured) continue;
    material.texture(TextureSlot::color).texture = int(images.size());
    images.push_back(linked_image(texture_names[texture], links[texture]));
  }
  scene.textures = decode_textures(images, path, context.warn);
  prune_textures(scene);
  for (Material& material : scene.materials)
    if (material.texture(TextureSlot::color).texture >= 0) material.color = Color::all(1);
  return scene;
}

}  // namespace raykiln
