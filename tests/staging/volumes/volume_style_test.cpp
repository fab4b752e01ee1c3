#include "staging/volumes/volume_style.h"

#include <random>

#include "formats/sequence_support.h"
#include "staging/scene_text.h"
#include "staging/summary.h"
#include "staging/volumes/grid_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

double round_bell(Vec3 p) { return std::exp(-dot(p, p)); }
double p_orbital(Vec3 p) { return p.z * round_bell(p); }

VolumeFrame frame_of_formula(GridSubject subject, const Formula& formula) {
  return {{grid_of_formula(Cell::all(25), scaling(Vec3::all(0.25)) * translation(Vec3::all(-12)), formula)}, subject};
}

Scene styled_scene(const VolumeFrame& frame, std::string_view flags = "", const Transform& transform = {}) {
  const Settings settings = settings_from(with_flags(flags).flags);
  Scene scene;
  const PlacedVolume placed{.settings = settings.volume, .style = settings.particles};
  VolumeStyle(placed, frame, transform, scene, [](const std::string&) {}).add_to(scene, frame);
  return scene;
}

Box box_of_instance(const Scene& scene, size_t index) { return instance_bounds(scene).at(index); }

// A hydrogen molecule in a bell of this height.
std::string bell_cube(double height) {
  std::string text = "a\nb\n2 -3 -3 -3\n7 1 0 0\n7 0 1 0\n7 0 0 1\n1 1.0 0 0 -0.7\n1 1.0 0 0 0.7\n";
  for (int i = 0; i < 343; i++)
    text += concat(height * round_bell(Cell{i / 49 - 3, i / 7 % 7 - 3, i % 7 - 3}.as<double>() / 2), '\n');
  return text;
}

}  // namespace

TEST_CASE("Grids: an orbital has two colours and a noisy map has one") {
  const Scene orbital = styled_scene(frame_of_formula(GridSubject::electrons, p_orbital), "color negative=1,0,0");
  REQUIRE(orbital.meshes.size() == 2);
  CHECK(box_of_instance(orbital, 0).upper.z < 0);
  CHECK(box_of_instance(orbital, 1).lower.z > 0);
  CHECK(orbital.materials[0].color == Color{1, 0, 0});
  CHECK(orbital.materials[1].color.z > orbital.materials[1].color.x);
  CHECK(enclosed_volume(orbital.meshes[0]) == Approx(enclosed_volume(orbital.meshes[1])).epsilon(1e-3));

  std::mt19937 random(1);
  const VolumeFrame map =
      frame_of_formula(GridSubject::map, [&](Vec3 p) { return round_bell(p) + double(random() % 100) / 500 - 0.1; });
  const Field field(map.grids[0], map);
  CHECK_FALSE(field.is_signed);
  CHECK(field.customary_level() > 0.1);
}

TEST_CASE("Grids: the level of a scan lies between its air and its body") {
  const VolumeFrame scan = frame_of_formula(GridSubject::scan, [](Vec3 p) { return length(p) < 2 ? 40 : -1000; });
  const Field field(scan.grids[0], scan);
  CHECK_FALSE(field.is_signed);
  CHECK(field.customary_level() == -480);
}

TEST_CASE("Grids: padding and hot voxels and the cusps of nuclei do not decide a level or a range") {
  const auto field_of = [](GridSubject subject, const Formula& formula) {
    const VolumeFrame frame = frame_of_formula(subject, formula);
    return Field(frame.grids[0], frame);
  };
  const auto padded = [](Vec3 p) { return std::hypot(p.x, p.y) > 3 ? -3024 : length(p) < 2 ? 50 + p.x : -1000 + p.y; };
  CHECK(field_of(GridSubject::scan, padded).customary_level() == Approx(-475).margin(30));
  const auto hot = [](Vec3 p) { return p == Vec3::all(2) ? 1e6 : length(p) < 2 ? 100 + p.x : p.y; };
  CHECK(field_of(GridSubject::scan, hot).customary_level() == Approx(50).margin(5));

  const auto cusp = [](Vec3 p) { return length(p) == 0 ? 50 : 0; };
  CHECK(field_of(GridSubject::electrons, [&](Vec3 p) { return round_bell(p) + cusp(p); }).telling_range()[1] < 2);
  const auto potential = [&](Vec3 p) { return cusp(p) + 0.1 * round_bell(p) - 0.06 * round_bell(p - Vec3{0, 0, 2}); };
  CHECK(styled_scene(frame_of_formula(GridSubject::electrons, potential)).meshes.size() == 2);
}

TEST_CASE("Grids: a surface is round the subject, even if that is dark or has several labels", "[repetitive]") {
  const auto width_of = [](GridSubject subject, const Formula& formula, std::string_view flags = "") {
    return box_of_instance(styled_scene(frame_of_formula(subject, formula), flags), 0).size().x;
  };
  CHECK(width_of(GridSubject::map, [](Vec3 p) { return 100 - 40 * round_bell(p); }) < 3);
  CHECK(width_of(
            GridSubject::scan, [](Vec3 p) { return 9 * round_bell(p - Vec3::all(2)) - 3 * round_bell(p); }, "iso -1") <
        3);
  CHECK(width_of(GridSubject::scan, [](Vec3 p) {
          return length(p) > 2 ? 0 : p.x < 1 ? 2 : 1035;
        }) == Approx(4).margin(0.3));
}

TEST_CASE("Grids: outer levels are see-through and a level set is its surface", "[repetitive]") {
  const Scene shells = styled_scene(frame_of_formula(GridSubject::map, round_bell), "iso 0.6,0.2");
  REQUIRE(shells.materials.size() == 2);
  CHECK(shells.materials[0].alpha_mode == AlphaMode::blend);
  CHECK(shells.materials[1].alpha_mode == AlphaMode::opaque);
  CHECK(shells.materials[0].color != shells.materials[1].color);

  VolumeFrame ball =
      frame_of_formula(GridSubject::level_set, [](Vec3 p) { return std::clamp(1.75 - length(p), 0.0, 1.5); });
  ball.surface_level = 0.75;
  CHECK(bounds(styled_scene(ball)).upper.x == Approx(1).epsilon(0.01));
  CHECK(bounds(styled_scene(ball, "iso 0.25")).upper.x == Approx(1.25).epsilon(0.01));
}

TEST_CASE("Grids: a cloud looks the same whatever its units and values") {
  const auto thickness = [](double value, double size, std::string_view flags) {
    const VolumeFrame frame = frame_of_formula(GridSubject::cloud, [&](Vec3 p) { return value * round_bell(p); });
    const Scene scene = styled_scene(frame, flags, scaling(Vec3::all(size)));
    CHECK(scene.media.at(0).density.grid == frame.grids[0]);
    return scene.media[0].scattering.x * value * size;
  };
  CHECK(thickness(1e4, 300, "") == Approx(thickness(1, 1, "")));
  CHECK(thickness(1, 1, "density 2") == Approx(2 * thickness(1, 1, "")));
}

TEST_CASE("Grids: flames glow beside their smoke") {
  VolumeFrame frame = frame_of_formula(GridSubject::cloud, round_bell);
  frame.grids.push_back(grid_of_formula(
      Cell::all(9), {}, [](Vec3 p) { return 300 + 200 * p.y; }, "temperature"));
  const Scene scene = styled_scene(frame);
  REQUIRE(scene.volumes.size() == 2);
  CHECK((scene.media[1].glow && scene.media[1].emission.x > 0 && scene.media[1].scattering == Color{}));
  CHECK(styled_scene(frame, "grid density").volumes.size() == 1);
}

TEST_CASE("Grids: a colour map shows both signs of a field and can be cut") {
  const VolumeFrame frame = frame_of_formula(GridSubject::electrons, p_orbital);
  const Medium medium = styled_scene(frame, "iso off select x<0").media.at(0);
  const auto at = [](const PlacedGrid& placed, Vec3 point, uint32_t channel = 0) {
    float value = 0;
    placed.grid->read({(inverse(placed.from_cells()).point(point) + Vec3::all(0.5)).as<int32_t>(), Cell::all(1)},
                      channel, {&value, 1});
    return value;
  };
  const Vec3 above{-0.25, 0, 0.75}, below{-0.25, 0, -0.75};
  CHECK(at(medium.density, above) > 0.5);
  CHECK(at(medium.density, below) == Approx(at(medium.density, above)));
  CHECK(at(medium.density, {0.25, 0, 0.75}) == 0);
  CHECK(at(medium.tint, above, 0) > at(medium.tint, above, 2));
  CHECK(at(medium.tint, below, 0) < at(medium.tint, below, 2));
}

TEST_CASE("Grids: a series keeps the level of one frame") {
  const TempFolder folder;
  folder.write("a1.cube", bell_cube(1)), folder.write("a2.cube", bell_cube(2));
  Sequence sequence((folder / "a*.cube").string(), {});
  REQUIRE(sequence.frames().size() == 2);
  CHECK(sequence.take_grid_choices().size() == 1);
  const double first = enclosed_volume(sequence.load(0).world->scene.meshes.at(0));
  CHECK(enclosed_volume(sequence.load(1).world->scene.meshes.at(0)) > 1.3 * first);
}

TEST_CASE("Grids: info and init and the errors of a cube file") {
  const InputFile file("a.cube", bell_cube(1));
  const Summary summary = summarize(file.path, {});
  REQUIRE(summary.grids.size() == 1);
  CHECK((summary.grids[0].size == Cell::all(7) && summary.grids[0].high == 1));
  CHECK(summary.first_frame.particles.at(0).particles.size() == 2);
  CHECK(summary.guesses.bonds == 1);
  CHECK(triangle_count(load_scene(file.folder.write("a.json", scene_text(file.path, {})), {}).scene) ==
        triangle_count(file.scene()));
  CHECK(contains(file.error("grid spin"), "there is no grid \"spin\""));
  CHECK(contains(file.error("iso high", ExitCode::usage), "--iso"));
}

TEST_CASE("Grids: the lobes of benzene lie above and below its ring") {
  const std::filesystem::path path = data_path("science/benzene-homo.cube.gz");
  SKIP_UNLESS(std::filesystem::exists(path), "the public data is missing");
  const Scene scene = load_scene(path, {}).scene;
  CHECK(scene.particles.at(0).particles.size() == 12);
  CHECK(scene.particles.at(0).sticks.size() == 12);
  REQUIRE(scene.instances.size() == 2);
  for (const Instance& instance : scene.instances) {
    Box box;
    double nearest = infinity;
    for (const Vec3f position : scene.meshes[instance.mesh].positions) {
      const Vec3 point = instance.transform.point(position.as<double>());
      box.extend(point), nearest = std::min(nearest, std::abs(point.z));
    }
    CHECK(nearest > 0.02);
    CHECK((box.upper.z > 0.8 && box.lower.z < -0.8 && max_component(box.upper) < 2.2));
  }
}

TEST_CASE("a grid of one slice is seen from its face") {
  const int thin = GENERATE(0, 1, 2);
  const std::string sizes = std::array{"1 2 2", "2 1 2", "2 2 1"}.at(thin);
  const InputFile file("a.nrrd",
                       "NRRD0005\ntype: uchar\ndimension: 3\nsizes: " + sizes + "\nencoding: raw\n\n\1\2\3\11");
  const Camera camera = file.scene().cameras.at(0);
  CHECK(std::abs(normalize(camera.look_at - camera.position)[thin]) == Approx(1));
}

TEST_CASE("a slice is as opaque however wide it is") {
  const auto scattering_of = [](size_t side) {
    const std::string head =
        concat("NRRD0005\ntype: uchar\ndimension: 3\nsizes: ", side, ' ', side, " 1\nencoding: raw\n\n");
    return InputFile("a.nrrd", head + std::string(side * side, 9))
        .scene("colormap viridis color-range 0,9")
        .media.at(0)
        .scattering.x;
  };
  CHECK(scattering_of(40) == Approx(scattering_of(4)));
}
