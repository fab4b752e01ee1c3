#include "staging/figure/figure_support.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a bond is a cylinder whose halves have their atoms' colours") {
  const TempFolder folder;
  folder.write("a.xyz", "2\n\nC -4 0 0\nN 4 0 0\n");
  const Image image =
      render_json(R"({"render": {"size": [64, 16], "spp": 64, "filter": "box", "up": "z", "ortho": true},
      "camera": {"position": [0, -10, 0], "look_at": [0, 0, 0], "up": [0, 0, 1], "fov": 11.421186},
      "objects": [{"type": "particles", "file": "a.xyz", "bond_length": 9, "radius": 0.5, "bond_radius": 0.25,
                   "color": {"C": "red", "N": "blue"}, "material": {"color": 1}}], "background": 1})",
                  "", {.folder = folder.path()})
          .image;
  CHECK(length(mean_color(image, {12, 0, 18, 16}) - Color{1, 0.75, 0.75}) < 0.005);
  CHECK(length(mean_color(image, {34, 0, 18, 16}) - Color{0.75, 0.75, 1}) < 0.005);
}

TEST_CASE("sticks and arrows give one picture in every structure and schedule") {
  const InputFile salt("a.xyz",
                       xyz_frame("species:S:1:pos:R:3:f:R:3", "Na 0 0 0 1 2 1\nCl 2.8 0 0 0 1 0\nCl 0 2.8 0 -1 0 1\n",
                                 R"(Lattice="5.6 0 0 0 5.6 0 0 0 2.8")"));
  const std::string flags = "--arrows f --replicate 3,2,2 --size 48x32 --spp 16 ";
  const Image wanted = render_file(salt.path, flags + "--accel list").image;
  for (const char* method : {"--accel grid", "--accel bvh --schedule wavefront --lanes 1"})
    CHECK(relative_difference(render_file(salt.path, flags + method).image, wanted) < 0.003);
}

TEST_CASE("white figures vanish in a furnace even when they are seen through") {
  const InputFile file("a.xyz", water_molecule);
  const Image image =
      render_file(
          file.path,
          R"(--style ball-and-stick --opacity 0.4 --color 1 --env 1 --max-depth 200 --size 24x16 --spp 64 --set objects.0.material={"color":1})")
          .image;
  CHECK(relative_error(mean_color(image), Color::all(1)) < 0.005);
}
