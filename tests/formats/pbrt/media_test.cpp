#include "formats/pbrt/pbrt_file.h"

namespace raykiln::test {
namespace {

constexpr std::string_view pbrt_ball = R"( MediumInterface "m" "" Material "interface" Shape "sphere" )";

std::string named_medium(std::string_view type, std::string_view parameters = "") {
  return concat(R"( MakeNamedMedium "m" "string type" ")", type, "\" ", parameters);
}

Medium medium_in(PbrtFile& file, std::string_view type, std::string_view parameters) {
  return file.world(concat(named_medium(type, parameters), pbrt_ball)).media.at(0);
}

Color sample_of(const PlacedGrid& placed, int32_t x) {
  Color color;
  for (int i = 0; i < 3; i++) {
    float value = 0;
    placed.grid->read({{x, 0, 0}, Cell::all(1)}, uint32_t(i) % placed.grid->channels, {&value, 1});
    color[i] = value;
  }
  return color;
}

}  // namespace

TEST_CASE("pbrt's homogeneous media have the coefficients of their version", "[pbrt]") {
  PbrtFile file;
  const Medium given = medium_in(file, "homogeneous", R"("rgb sigma_a" [1 2 3] "float scale" 2 "float g" 0.5
    "rgb Le" [1 1 0] "float Lescale" 5)");
  CHECK(given.scattering == Color::all(2));
  CHECK(given.absorption == Color{2, 4, 6});
  CHECK(given.emission == Color{10, 20, 0});
  CHECK(given.anisotropy == 0.5);
  CHECK(medium_in(file, "homogeneous", R"("string preset" "Skin1")").scattering == Color{0.74, 0.88, 1.01});
  CHECK(file.old_world(concat(named_medium("homogeneous"), pbrt_ball)).media.at(0).scattering.x == 2.55);
  CHECK(file.warnings.empty());
}

TEST_CASE("pbrt's MediumInterface gives the sides of shapes, and the camera its medium", "[pbrt]") {
  PbrtFile file;
  const std::string fog = named_medium("homogeneous");
  const auto ball = [&](std::string_view text) {
    const Scene scene = file.world(concat(text, fog));
    return scene.materials[scene.spheres.at(0).material];
  };
  const Material plain = ball(pbrt_ball), turned = ball(concat("ReverseOrientation", pbrt_ball));
  CHECK((plain.type == MaterialType::invisible && plain.states_media() && plain.medium == 0u && !plain.outer_medium));
  CHECK((!turned.medium && turned.outer_medium == 0u));
  CHECK_FALSE(ball(R"(MediumInterface "m" Shape "sphere")").states_media());

  const Document inside =
      file.read(fog + R"( MediumInterface "" "m" Camera "perspective" WorldBegin MediumInterface "")");
  CHECK(inside.scene.camera_medium == 0u);
  CHECK(inside.settings.counts_scatterings);
  CHECK(file.old_world(fog + R"( MediumInterface "" "m")").camera_medium == 0u);
  CHECK(file.read(concat(R"(Integrator "path" WorldBegin)", fog, pbrt_ball)).scene.media.empty());
  CHECK(file.warned_once("\"volpath\" renders them"));
}

TEST_CASE("pbrt's listed grids fill their box, and glow by their temperature", "[pbrt]") {
  PbrtFile file;
  const std::string fire = named_medium("uniformgrid", R"("integer nx" 2 "float density" [1 3] "point3 p1" [4 2 2]
    "float temperature" [50 3300] "float temperatureoffset" 50 "float temperaturescale" 2)");
  const Medium medium = file.world(concat("Translate 10 0 0", fire, pbrt_ball)).media.at(0);
  CHECK(is_near(medium.density.from_cells().point({1, 0, 0}), {13, 1, 1}));
  CHECK(medium.density.grid->edge == GridEdge::cut);
  CHECK(sample_of(medium.glow, 0) == Color{});
  // At 6500 K the spectrum is nearly white, and at 555 nm it has 0.9 of its peak.
  CHECK(sample_of(medium.glow, 1).y == Approx(0.9 * 106.9).epsilon(0.04));
  CHECK(file.warnings.empty());
}

TEST_CASE("pbrt's rgbgrid keeps what each cell scatters", "[pbrt]") {
  PbrtFile file;
  const Medium medium = medium_in(file, "rgbgrid", R"("integer nx" 2 "float scale" 10
    "rgb sigma_s" [1 1 1  0 2 6] "rgb sigma_a" [0 1 2  2 2 0])");
  const auto scattering = [&](int32_t x) {
    return medium.scattering * sample_of(medium.density, x) * sample_of(medium.tint, x);
  };
  CHECK(is_near(scattering(0), {10, 10, 10}));
  CHECK(is_near(scattering(1), {0, 20, 60}));
  CHECK(is_near((medium.scattering + medium.absorption) * sample_of(medium.density, 1), {20, 40, 60}));
  CHECK(file.warnings.empty());
}

TEST_CASE("pbrt's cloud is solid at its foot and thin at its top", "[pbrt]") {
  PbrtFile file;
  const SharedGrid cloud = medium_in(file, "cloud", "").density.grid;
  for (const GridBlock& block : cloud->blocks) {
    if (block.first.y == 0) CHECK(block.low > 0.8);
    if (block.first.y + grid_block_side == cloud->size.y) CHECK(block.high < 0.4);
  }
  CHECK(cloud->high == 1);
}

TEST_CASE("pbrt's subsurface materials are filled solids, whose scatterings are free", "[pbrt]") {
  PbrtFile file;
  const Document document =
      file.read(R"(WorldBegin Material "subsurface" "string name" "Marble" "float scale" 10 Shape "sphere")");
  CHECK((document.scene.materials.at(0).nests && document.scene.materials[0].medium == 0u));
  CHECK(is_near(document.scene.media.at(0).scattering, {21.9, 26.2, 30}));
  CHECK_FALSE(document.settings.counts_scatterings);
}

TEST_CASE("pbrt's teapot cloud stands free of its box", "[pbrt]") {
  const std::filesystem::path path = data_path("volumes/teapot-cloud/teapot_cloud.pbrt");
  SKIP_UNLESS(std::filesystem::exists(path), "the public volumes are not here");
  const Scene scene = read_pbrt_scene(path, {}, {}).scene;
  CHECK((scene.volumes.size() == 1 && scene.meshes.empty()));
  CHECK(scene.media.at(0).density.grid->name == "density");
}

TEST_CASE("A wrong medium of pbrt is refused with its cause", "[pbrt]") {
  const auto [medium, message] = GENERATE(table<std::string, std::string>({
      {"", "no medium is named \"m\""},
      {named_medium("smog"), "no medium of the type \"smog\""},
      {named_medium("uniformgrid"), "needs a \"density\""},
      {named_medium("uniformgrid", R"("integer nx" 100000 "integer ny" 100000 "float density" [1 2])"), "has 2 values"},
      {named_medium("uniformgrid", R"("point3 p1" [1 0 1] "float density" 1)"), "no volume"},
      {named_medium("cloud", R"("point3 p1" [1 0 1])"), "no volume"},
      {"Scale 0 1 1" + named_medium("cloud") + "Identity", "no size"},
      {named_medium("nanovdb", R"("string filename" "a.nvdb")"), "was not found"},
  }));
  CHECK(contains(PbrtFile().error(concat("WorldBegin ", medium, pbrt_ball)), message));
}

}  // namespace raykiln::test
