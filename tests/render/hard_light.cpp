#include "render/hard_light.h"

#include "core/text.h"
#include "film/image_file.h"
#include "render/mesh_files.h"

namespace raykiln::test {

const std::string sealed_room =
    R"(, {"type": "mesh", "file": "cube.obj", "transform": {"scale": [0.5, 0.6, 0.5], "translate": [-1.2, 0.5, 0]}})";
const std::string view_in_sealed_room = "--look-from -1.6,0.9,0 --look-at -0.7,0,0";

std::filesystem::path write_hard_light(const TempFolder& folder, const HardLight& scene) {
  const auto strength = [&](std::string_view light, double lit) { return scene.lit == light ? lit : 1e-9 * lit; };
  Image sky(64, 32);
  for (size_t i = 0; i < sky.pixel_count(); i++)
    sky.set_color(i, Color::all(strength("map", i == 9 * 64 + 16 ? 400 : 0.02)));
  folder.write("sky.pfm", encode_image(sky, ImageFormat::pfm, {}));
  folder.write("ball.obj", smooth_ball_obj());
  folder.write("cube.obj", cube_obj());
  return folder.write("stage.json", concat(R"({
    "camera": {"position": [0, 4, 3], "look_at": [0, 0, 0], "fov": 45},
    "render": {"size": [32, 24], "max_depth": 6}, "background": {"file": "sky.pfm"},
    "lights": [
      {"type": "point", "position": [2, 2.5, 0], "intensity": )",
                                           strength("point", 20), R"(},
      {"type": "spot", "position": [2, 2.5, 1], "direction": [-2, -1.7, -1], "intensity": )",
                                           strength("spot", 20), R"(},
      {"type": "directional", "direction": [-1, -1, 0], "irradiance": )",
                                           strength("sun", 2), R"(}],
    "objects": [
      {"type": "sphere", "center": [3, 3, 1], "radius": 0.2, "material": {"color": 0, "emission": )",
                                           strength("sphere", 300), R"(}},
      {"type": "quad", "corner": [3, 3, -1], "edge_u": [0, 0, 0.4], "edge_v": [-0.3, 0.3, 0],
       "material": {"color": 0, "emission": )",
                                           strength("quad", 300), R"(}},
      {"type": "mesh", "file": "cube.obj", "transform": {"scale": [0.1, 0.2, 0.3], "translate": [3, 3, 2]},
       "material": {"color": 0, "emission": )",
                                           strength("mesh", 300), R"(}},
      {"type": "sphere", "center": [0, -3, 0], "radius": 0.1, "material": {"type": "glass"}},
      {"type": "quad", "corner": [-4, 0, -4], "edge_u": [0, 0, 8], "edge_v": [8, 0, 0]},
      {"type": "mesh", "file": "ball.obj", "transform": {"scale": [0.6, 0.6, 0.6], "translate": [0, 0.8, 0]},
       "material": )",
                                           scene.caster, "}", scene.more_objects, "]}"));
}

Rendered render_hard_light(const HardLight& scene, std::string_view flags) {
  const TempFolder folder;
  return render_file(write_hard_light(folder, scene), flags);
}

}  // namespace raykiln::test
