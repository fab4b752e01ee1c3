#include "formats/gltf/cameras_and_lights.h"

#include "formats/gltf/extensions.h"

namespace raykiln::gltf {
namespace {

double degrees(double angle) { return angle / radians(1); }

// A node may be scaled to nothing.
Vec3 unit_or(Vec3 vector, Vec3 fallback) { return is_finite(normalize(vector)) ? normalize(vector) : fallback; }
Vec3 forward(const Transform& world) { return unit_or(-world.z, {0, 0, -1}); }

double aspect_or_none(double ratio) { return ratio > 0 && std::isnormal(float(ratio)) ? ratio : 0; }

// None if it cannot see anything.
std::optional<Camera> make_camera(const tinygltf::Camera& source, const tinygltf::Node& node, const Transform& world) {
  Camera camera{.name = node.name.empty() ? source.name : node.name,
                .position = world.origin,
                .look_at = world.origin + forward(world),
                .up = unit_or(world.y, {0, 1, 0})};
  if (length(cross(camera.up, forward(world))) == 0) return std::nullopt;
  if (source.type == "orthographic") {
    camera.ortho_height = 2 * std::abs(source.orthographic.ymag);
    camera.aspect = aspect_or_none(std::abs(source.orthographic.xmag / source.orthographic.ymag));
    camera.near = std::max(source.orthographic.znear, 0.0);
    return camera.ortho_height > 0 ? std::optional(camera) : std::nullopt;
  }
  camera.fov = degrees(source.perspective.yfov);
  camera.aspect = aspect_or_none(source.perspective.aspectRatio);
  camera.near = std::max(source.perspective.znear, 0.0);
  return camera.fov > 0 && camera.fov < 180 ? std::optional(camera) : std::nullopt;
}

Light make_light(const Document& document, const tinygltf::Light& source, const Transform& world) {
  const Color color =
      source.color.size() == 3 ? Color{source.color[0], source.color[1], source.color[2]} : Color::all(1);
  Light light{
      .position = world.origin, .direction = forward(world), .strength = max(color * source.intensity, Color{})};
  if (source.type == "directional") {
    light.type = LightType::directional;
  } else if (source.type == "spot") {
    light.type = LightType::spot;
    light.outer_angle = std::clamp(degrees(source.spot.outerConeAngle), 0.0, 90.0);
    light.inner_angle = std::clamp(degrees(source.spot.innerConeAngle), 0.0, light.outer_angle);
  } else if (source.type != "point") {
    throw document.error("the light type \"", source.type, "\" is not valid");
  }
  return light;
}

}  // namespace

void add_camera(const Document& document, const tinygltf::Node& node, const Transform& world, Scene& scene) {
  if (node.camera >= 0)
    if (const auto camera = make_camera(document.at(document.model.cameras, node.camera, "camera"), node, world))
      scene.cameras.push_back(*camera);
}

void add_light(const Document& document, const tinygltf::Node& node, const Transform& world, Scene& scene) {
  if (const Properties light = extension(node, "KHR_lights_punctual"))
    scene.lights.push_back(
        make_light(document, document.at(document.model.lights, light.index("light"), "light"), world));
}

}  // namespace raykiln::gltf
