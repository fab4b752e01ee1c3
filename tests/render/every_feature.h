// A small scene with every kind of material and light, all broad enough for scattered rays to find by themselves.
#pragma once

#include "film/image_file.h"
#include "support/rendering.h"

namespace raykiln::test {

inline Rendered render_every_feature(std::string_view flags, Launch launch = {}) {
  Image sky(8, 4);
  for (size_t i = 0; i < sky.pixel_count(); i++) sky.set_color(i, i == 10 ? Color{4, 3, 1} : Color{0.1, 0.2, 0.3});
  const TempFolder folder;
  folder.write("sky.hdr", encode_image(sky, ImageFormat::hdr, {}));
  launch.folder = folder.path();
  return render_json(R"({
    "camera": {"position": [0, 3, 6], "look_at": [0, 0.5, 0], "fov": 35, "aperture": 0.05},
    "render": {"size": [24, 16], "max_depth": 12},
    "background": {"file": "sky.hdr", "rotation": 40},
    "lights": [{"type": "directional", "direction": [1, -2, -1], "irradiance": 1, "angular_diameter": 40},
               {"type": "spot", "position": [0, 3, 2], "direction": [0, -1, 0], "intensity": 3}],
    "objects": [
      {"type": "quad", "corner": [-4, 0, -4], "edge_u": [8, 0, 0], "edge_v": [0, 0, 8]},
      {"type": "quad", "corner": [-2, 0.2, -2], "edge_u": [2, 0, 0], "edge_v": [0.3, 2, 0.5],
       "material": {"color": 0.3, "emission": [1, 2, 3]}},
      {"type": "sphere", "center": [1.6, 0.9, -1], "radius": 0.8, "material": {"color": 0.3, "emission": [3, 2, 1]}},
      {"type": "sphere", "center": [2, 0.7, -0.7], "radius": 0.7, "material": {"type": "mirror", "color": 0.9}},
      {"type": "sphere", "center": [-1.8, 0.6, 0.5], "radius": 0.6, "material": {"type": "glass"}},
      {"type": "sphere", "center": [-0.6, 0.6, 1], "radius": 0.6, "material": {"type": "glass", "roughness": 0.5}},
      {"type": "sphere", "center": [0.6, 0.6, 1], "radius": 0.6,
       "material": {"type": "pbr", "color": [0.9, 0.5, 0.2], "metallic": 0.5, "clearcoat": 1}},
      {"type": "sphere", "center": [1.8, 0.5, 1], "radius": 0.5,
       "material": {"type": "pbr", "transmission": 0.8, "thin_walled": true}}]})",
                     flags, launch);
}

}  // namespace raykiln::test
