// Solids within each other, and thin walls. The scenes share their features, so that they share their kernels.
#include "core/text.h"
#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Far from the cube, whose eight vertices come first.
const std::string large_tetrahedron_obj =
    "\nv 20 0 0\nv 60 0 0\nv 20 40 0\nv 20 0 40\nf 9 11 10\nf 9 10 12\nf 9 12 11\nf 10 11 12\n";

// From `near` to `far` along Z, and so wide.
std::string slab(double near, double far, double width, std::string_view material) {
  return concat(R"({"type": "mesh", "file": "cube.obj", "material": )", material, R"(, "transform": {"scale": [)",
                width, ", ", width, ", ", (near - far) / 2, R"(], "translate": [0, 0, )", (near + far) / 2, "]}},");
}

std::string sheet(double z, std::string_view material) {
  return concat(R"({"type": "quad", "corner": [-50, -50, )", z,
                R"(], "edge_u": [100, 0, 0], "edge_v": [0, 100, 0], "material": )", material, "},");
}

// Seen from z = 10, straight down that axis. The last objects lie far to the side.
Rendered render_layers_of(const std::string& objects, std::string_view lighting, const std::string& flags = {}) {
  const TempFolder folder;
  folder.write("cube.obj", cube_obj());
  folder.write("cubes.obj", cube_obj() + large_tetrahedron_obj);
  return render_json(concat(R"({"camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "ortho_height": 0.2},
    "render": {"size": [8, 8], "spp": 1024, "caustics": "off"}, )",
                            lighting, R"(, "objects": [)", objects, R"(
    {"type": "mesh", "file": "cube.obj", "material": {"type": "pbr", "roughness": 0, "transmission": 1, "thin_walled": true},
     "transform": {"translate": [900, 0, 0]}}]})"),
                     flags, {.folder = folder.path()});
}

double green_under_white(const std::string& objects) {
  return mean_color(render_layers_of(objects, R"("background": 1)").image).y;
}

// Head-on, of parallel interfaces between these indices.
double reflectance(const std::vector<double>& indices) {
  double odds = 0;
  for (size_t i = 1; i < indices.size(); i++)
    odds += square(indices[i] - indices[i - 1]) / (4 * indices[i] * indices[i - 1]);
  return odds / (1 + odds);
}

const std::string flint = R"({"type": "glass", "ior": 2.5})", water = R"({"type": "glass", "ior": 1.3})";
const std::string black_wall = sheet(-5, R"({"color": 0})");
const std::string dye = R"({"type": "glass", "ior": 1, "absorption": [0, 0.5, 1]})";
const std::string glow = R"({"color": 0, "emission": 1})";

Color left_after(double distance) { return {1, std::exp(-0.5 * distance), std::exp(-distance)}; }

}  // namespace

TEST_CASE("solids that meet have the interfaces of their substances") {
  const auto has_interfaces = [](const std::string& objects, const std::vector<double>& indices) {
    CAPTURE(objects);
    CHECK(green_under_white(objects + black_wall) == Approx(reflectance(indices)).margin(0.006));
  };
  has_interfaces(slab(2, -2, 3, flint) + slab(1, -1, 2, water), {1, 2.5, 1.3, 2.5, 1});
  has_interfaces(slab(2, 0, 3, flint) + slab(0, -1, 2, water), {1, 2.5, 1.3, 1});
  has_interfaces(slab(1, 0, 2, water) + slab(0, -2, 3, flint), {1, 1.3, 2.5, 1});
  has_interfaces(slab(2, 0, 3, flint) + slab(0.1, -1, 2, water), {1, 2.5, 1.3, 1});
  has_interfaces(slab(2, 0, 3, flint) + slab(1, -1, 2, flint) + slab(-1, -2, 2, flint), {1, 2.5, 1});
  has_interfaces(slab(3, -3, 4, flint) + slab(2, -2, 3, water) + slab(1, -1, 2, flint),
                 {1, 2.5, 1.3, 2.5, 1.3, 2.5, 1});
  // Water that fills a cavity, and water that is level with its glass.
  const std::string air = R"({"type": "glass", "ior": 1})";
  has_interfaces(slab(2, -2, 3, flint) + slab(1, -1, 2, air) + slab(1, 0, 2, water), {1, 2.5, 1.3, 1, 2.5, 1});
  has_interfaces(slab(2, -2, 3, flint) + slab(2, 0, 2, water), {1, 1.3, 2.5, 1});
  // Two quads that close a body between them, and a mesh that holds two bodies.
  const std::string back =
      R"({"type": "quad", "corner": [-50, -50, -0.1], "edge_v": [100, 0, 0], "edge_u": [0, 100, 0], "material": )";
  has_interfaces(slab(2, -2, 60, water) + sheet(0.1, flint) + back + flint + "},", {1, 1.3, 2.5, 1.3, 1});
  has_interfaces(slab(2, -2, 3, water) + R"({"type": "mesh", "file": "cubes.obj", "material": )" + flint + "},",
                 {1, 1.3, 2.5, 1.3, 1});
  // A small body keeps its shape where it sticks out of a large one.
  has_interfaces(slab(2, 0, 1, flint) + slab(1, -2, 4, water), {1, 2.5, 1.3, 1});
  has_interfaces(slab(2, -2, 3, flint) + slab(1, -1, 2, R"({"type": "glass", "ior": 2.5, "nests": false})"),
                 {1, 2.5, 6.25, 2.5, 1});
}

TEST_CASE("glass on a floor touches it") {
  const std::string floor = sheet(0, R"({"color": [1, 0, 0]})");
  CHECK(green_under_white(slab(1, 0, 2, flint) + floor) == Approx(reflectance({1, 2.5})).margin(0.005));
  const std::string cylinder = R"({"type": "cylinder", "from": [0, 0, 0], "to": [0, 0, 1], "radius": 2, "material": )";
  CHECK(green_under_white(cylinder + flint + "}," + floor) == Approx(reflectance({1, 2.5})).margin(0.005));
}

TEST_CASE("a medium absorbs on the way to whatever lies in it", "[repetitive]") {
  const auto seen = [](const std::string& objects) {
    return mean_color(render_layers_of(objects, R"("background": 0)").image);
  };
  CHECK(relative_error(seen(slab(2, -2, 3, dye) + sheet(0, glow)), left_after(2)) < 0.005);
  SECTION("but not in a body within it") {
    const std::string bubble = slab(1.5, 0.5, 1, R"({"type": "glass", "ior": 1})");
    CHECK(relative_error(seen(slab(2, -2, 3, dye) + bubble + sheet(0, glow)), left_after(1)) < 0.005);
  }
  SECTION("and from a camera inside") {
    CHECK(relative_error(seen(slab(11, -2, 3, dye) + sheet(8, glow)), left_after(2)) < 0.005);
  }
  SECTION("but not from a camera under a mere sheet") {
    const std::string roof =
        R"({"type": "quad", "corner": [-0.3, 0.15, 7], "edge_u": [0, 0, 4], "edge_v": [0.6, 0, 0], "material": )";
    CHECK(relative_error(seen(roof + dye + "}," + sheet(8, glow)), Color::all(1)) < 0.005);
  }
  SECTION("and from a light inside") {
    const Rendered lit = render_layers_of(
        slab(2, -2, 3, dye) + sheet(0, R"({"color": 1})"),
        R"("background": 0, "lights": [{"type": "point", "position": [1, 0, 1], "intensity": 1}])", "--max-depth 3");
    CHECK(relative_error(mean_color(lit.image), left_after(2 + std::sqrt(2)) * (std::sqrt(0.125) / pi)) < 0.01);
  }
}

TEST_CASE("shadow rays pass clear walls with their transmittance") {
  const std::string schedule = GENERATE("auto", "wavefront --lanes 1");
  const std::string green =
      R"({"type": "pbr", "color": [0.5, 1, 0.25], "roughness": 0, "transmission": 1, "thin_walled": true})";
  // Behind the camera: one is listed, and the other has two faces in the tree.
  const std::string objects = sheet(0, R"({"color": 1})") + sheet(11, green) + slab(13, 12, 50, green);
  const Image image =
      render_layers_of(
          objects, R"("background": 0, "lights": [{"type": "directional", "direction": [0, 0, -1], "irradiance": 1}])",
          "--max-depth 2 --spp 4 --accel bvh --schedule " + schedule)
          .image;
  const Color wall = Color{0.5, 1, 0.25} * 0.96;
  CHECK(largest_difference(image, wall * wall * wall / pi) < 1e-3);
}

TEST_CASE("a lamp behind a clear wall counts once") {
  const std::string wall = sheet(
      11, R"({"type": "pbr", "color": 0.5, "specular": 0, "roughness": 0, "transmission": 1, "thin_walled": true})");
  const std::string floor = sheet(0, R"({"color": 1})"), ceiling = sheet(12, glow);
  const auto seen = [](const std::string& objects) {
    return mean(mean_color(render_layers_of(objects, R"("background": 0)", "--max-depth 2").image));
  };
  CHECK(seen(floor + wall + ceiling) == Approx(0.5 * seen(floor + ceiling)).epsilon(0.01));
}

TEST_CASE("a backdrop shows through clear glass, tinted as that is") {
  const auto over = [](std::string_view material, const std::string& backdrop) {
    return mean_color(render_layers_of(sheet(0, material), R"("background": 1)", "--backdrop " + backdrop).image);
  };
  const char* pane =
      R"({"type": "pbr", "color": [1, 0.5, 0.5], "roughness": 0, "transmission": 1, "thin_walled": true})";
  CHECK(max_component(abs(over(pane, "1") - Color{1, 0.52, 0.52})) < 0.01);
  CHECK(max_component(abs(over(pane, "0") - Color{0.52, 0.04, 0.04})) < 0.01);
  CHECK(mean(over(R"({"type": "pbr", "color": 1, "roughness": 0.6, "transmission": 1, "thin_walled": true})", "0")) >
        0.95);
}
