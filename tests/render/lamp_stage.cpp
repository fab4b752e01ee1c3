#include "render/lamp_stage.h"

#include "core/text.h"
#include "film/image_file.h"
#include "render/mesh_files.h"

namespace raykiln::test {

Rendered LampStage::render() const {
  const TempFolder folder;
  folder.write("square.obj",
               "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
  folder.write("one.xyz", "1\n\nC 0 2 0\n");
  Image spot(256, 256);
  for (size_t y = 62; y < 66; y++)
    for (size_t column = 30; column < 34; column++) spot.set_color(y * 256 + column, Color::all(1));
  folder.write("spot.png", encode_image(spot, ImageFormat::png, {}));
  folder.write("halves.png", png_row({255, 0, 0, 255, 0, 255, 0, 0}));

  const std::string_view hidden = R"(
    {"type": "sphere", "center": [0, -5, 0], "radius": 1, "material": "faint"},
    {"type": "disc", "center": [0, -7, 0], "normal": [0, 1, 0], "radius": 1, "material": "faint"},
    {"type": "mesh", "file": "square.obj", "material": "faint", "transform": {"translate": [0, -8, 0]}},
    {"type": "quad", "corner": [-9, 0, -9], "edge_u": [0, 0, 18], "edge_v": [18, 0, 0], "material": {"color": 1}})";
  return render_json(concat(R"({"camera": {"position": [)", x, ",", camera_height, ",", z, R"(], "look_at": [)", x,
                            ", 0, ", z, R"(], "up": [0, 0, -1], "ortho_height": 0.001}, "background": )", background,
                            R"(, "materials": {"faint": {"color": 0, "emission": 1e-9, "emitting_side": "front",
                                                         "alpha_mode": "blend", "textures": {"alpha": "halves.png"}}},
                               "lights": [)",
                            lights, R"({"type": "spot", "position": [0, -3, 0], "direction": [0, -1, 0],
                                        "intensity": 1e-6, "falloff": "linear"}], "objects": [)",
                            objects, hidden, "]}"),
                     "--size 16x16 --spp 256 --max-depth 2 --filter box " + flags, {folder.path()});
}

double relative_spread(const Image& image) {
  const double level = mean(mean_color(image));
  double sum = 0;
  for (size_t i = 0; i < image.pixel_count(); i++) sum += square(mean(image.color(i)) - level);
  return std::sqrt(sum / double(image.pixel_count())) / level;
}

}  // namespace raykiln::test
