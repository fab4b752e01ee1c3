// Rewrites a scene in terms that every path tracer shares, so that tools/bench can give all of them the same input.
// Triangles are flat, and every material but a mirror or smooth glass becomes diffuse, without its textures.
// A file of grids becomes grid.vol.
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "film/image_file.h"
#include "ply_bytes.h"
#include "staging/camera_choice.h"
#include "staging/load.h"
#include "vol_bytes.h"

namespace raykiln::exporter {
namespace {

using Json = nlohmann::ordered_json;
using Path = std::filesystem::path;

Json to_json(Vec3 v) { return {v.x, v.y, v.z}; }

Json to_json(const Material& material) {
  Json json{{"type", "diffuse"}, {"color", to_json(material.color)}, {"emission", to_json(material.emission)}};
  if (material.type == MaterialType::mirror) json["type"] = "mirror";
  if (material.type == MaterialType::glass && material.roughness == 0)
    json.update({{"type", "glass"}, {"ior", material.ior}});
  return json;
}

Json to_json(const Camera& camera) {
  if (camera.aperture > 0 || camera.ortho_height > 0 || camera.mirrored)
    throw input_error("only a plain pinhole camera can be exported");
  return {{"position", to_json(camera.position)},
          {"look_at", to_json(camera.look_at)},
          {"up", to_json(camera.up)},
          {"fov", camera.fov},
          {"shift", camera.shift},
          {"near", camera.near}};
}

std::string written(const Path& path, const std::string& bytes) {
  write_file_atomically(path, bytes);
  return path.string();
}

Json export_background(const Scene& scene, const Path& folder) {
  const Background& background = scene.background;
  if (background.map.empty()) return to_json(background.color);
  if (scene.up != UpAxis::y || background.rotation != 0 || background.orientation != Transform{})
    throw input_error("a background map can be exported only with Y up and no rotation");
  Image map = background.map;
  for (size_t texel = 0; texel < map.pixel_count(); texel++) map.set_color(texel, map.color(texel) * background.color);
  return {{"file", written(folder / "background.exr", encode_image(map, ImageFormat::exr, {}))}};
}

Json export_objects(const Scene& scene, const Path& folder) {
  Json objects = Json::array();
  const auto add = [&](const char* type, uint32_t material, Json object) {
    object.update({{"type", type}, {"material", to_json(scene.materials[material])}});
    objects.push_back(std::move(object));
  };
  const auto file = [&](const std::string& bytes) {
    return Json{{"file", written(folder / concat(objects.size(), ".ply"), bytes)}, {"up", "y"}};
  };
  for (const Quad& quad : scene.quads)
    add("quad", quad.material,
        {{"corner", to_json(quad.corner)}, {"edge_u", to_json(quad.edge_u)}, {"edge_v", to_json(quad.edge_v)}});
  for (const Sphere& sphere : scene.spheres)
    add("sphere", sphere.material, {{"center", to_json(sphere.center)}, {"radius", sphere.radius}});
  for (const ParticleSet& set : scene.particles) add("particles", set.material, file(particles_ply(set)));
  for (uint32_t material = 0; material < scene.materials.size(); material++)
    if (const std::string bytes = triangles_ply(scene, material); !bytes.empty()) add("mesh", material, file(bytes));
  return objects;
}

void export_scene(const Path& source, const Path& folder, const LoadOptions& options) {
  if (kind_of(source, nullptr) == FileKind::volume)
    return write_file_atomically(folder / "grid.vol", dense_vol(*read_volume(source, {}).grids[0]));
  const auto [scene, settings] = load_scene(source, options);
  const auto refuse = [&](bool has_some, std::string_view things) {
    if (has_some) throw input_error(source.string(), ": ", things, " cannot be exported");
  };
  refuse(!scene.lights.empty(), "punctual lights");
  refuse(!scene.voxel_instances.empty(), "voxels");
  refuse(!scene.media.empty(), "media");
  for (const ParticleSet& set : scene.particles) refuse(!set.sticks.empty(), "bonds and arrows");
  for_each_general_list(scene,
                        [&]<class Shape>(const std::vector<Shape>& list) { refuse(!list.empty(), Shape::plural); });
  check_writable(folder / "scene.json");
  const Json document{
      {"camera", to_json(resolve_camera(scene, settings))},
      {"render", {{"size", {settings.width, settings.height}}, {"max_depth", settings.max_depth}, {"filter", "box"}}},
      {"background", export_background(scene, folder)},
      {"objects", export_objects(scene, folder)}};
  write_file_atomically(folder / "scene.json", document.dump(1));
}

}  // namespace
}  // namespace raykiln::exporter

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw raykiln::usage_error("usage: raykiln_export SCENE FOLDER [KEY=VALUE as for --set]...");
    raykiln::exporter::export_scene(argv[1], std::filesystem::absolute(argv[2]),
                                    {.assignments = {argv + 3, argv + argc}});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << "\n";
    return 2;
  }
}
