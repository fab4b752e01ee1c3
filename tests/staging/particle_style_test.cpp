#include <random>

#include "formats/options/colormap.h"
#include "formats/particles/element_symbols.h"
#include "formats/particles/reader_support.h"
#include "formats/sequence_support.h"
#include "staging/particles/elements.h"
#include "staging/particles/spacing.h"
#include "staging/scene_text.h"
#include "staging/summary.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

const std::string molecule =
    xyz_frame("species:S:1:pos:R:3:q:R:1", "O 0 0 0 -0.8\nH 1 0 0 0.1\nH 0 1 0 0.4\nNa 0 0 3 1.2\n",
              R"(Lattice="4 0 0 1 5 0 0 0 6")");
const std::string beads = xyz_frame("type:I:1:pos:R:3", "2 0 0 0\n1 2 0 0\n2 4 0 0\n");

constexpr Srgb red = 0x0000ff, viridis_low = srgb_from_hex(0x440154), viridis_high = srgb_from_hex(0xfde725);

std::optional<double> spacing_of(const std::vector<Vec3f>& points) {
  return typical_spacing(points.size(), [&](size_t i) { return points[i].as<double>(); });
}

}  // namespace

TEST_CASE("a bare particle file is white under its colours in studio light with Z up") {
  const Scene scene = InputFile("a.xyz", molecule).scene();
  const ParticleSet& set = scene.particles.at(0);
  CHECK(scene.up == UpAxis::z);
  CHECK_FALSE(scene.background.map.empty());
  CHECK(scene.materials[set.material].color == Color::all(1));
  CHECK(is_near(set.origin + set.particles[3].center.as<double>(), {0, 0, 3}));
  CHECK(set.colors[0] == srgb_from_hex(0xff0d0d));
  CHECK(set.particles[1].radius < set.particles[0].radius);
  CHECK(set.particles[3].radius == Approx(1.66));
}

TEST_CASE("every element has a radius") {
  for (int number = 1; number <= 118; number++) {
    const double radius = element_style(std::string(element_symbol(number))).value().radius;
    CHECK((radius > 0.5 && radius < 3));
  }
  CHECK(element_style("Au").value().color == srgb_from_hex(0xffd123));
  CHECK_FALSE(element_style("Cat"));
}

TEST_CASE("radii and colours of a type win over those of all") {
  const ParticleSet set =
      InputFile("a.xyz", molecule).particles("radius h=0.25 radius 2 radius-scale 2 color Na=1,0,0 color #102030");
  CHECK(set.particles[0].radius == 4);
  CHECK(set.particles[1].radius == 0.5);
  CHECK(set.colors == std::vector<Srgb>{0x302010, 0x302010, 0x302010, red});
}

TEST_CASE("numbered types touch and keep their colours") {
  const InputFile file("a.xyz", beads);
  CHECK(file.particles().particles[0].radius == 1);
  CHECK(file.particles().colors == std::vector{category_color(2), category_color(1), category_color(2)});
  CHECK(file.particles("color 1=1,0,0").colors[1] == red);
  CHECK(file.particles("color-by type colormap viridis").colors[1] == viridis_low);
}

TEST_CASE("the radius and colour columns of a file are used") {
  const InputFile file("a.xyz",
                       xyz_frame("pos:R:3:radius:R:1:red:R:1:green:R:1:blue:R:1", "0 0 0 0.25 1 0 0\n1 0 0 0 0 1 0\n"));
  REQUIRE(file.particles().particles.size() == 1);
  CHECK(file.particles().particles[0].radius == 0.25);
  CHECK(file.particles().colors[0] == red);
  CHECK(file.particles("radius 1").particles.size() == 2);
}

TEST_CASE("atoms in other units than angstroms shrink to their spacing") {
  CHECK(InputFile("a.xyz", "2\n\nAr 0 0 0\nAr 0.01 0 0\n").particles().particles[0].radius == Approx(0.005));
}

TEST_CASE("neither virtual sites nor a format with a unit shrink the atoms") {
  const auto oxygen = float(element_style("O").value().radius);
  CHECK(InputFile("a.xyz", "4\n\nOW 0 0 0\nHW1 .76 0 .59\nHW2 -.76 0 .59\nMW 0 0 .15\n")
            .particles()
            .particles[0]
            .radius == oxygen);
  const std::string close = pdb_atom("ATOM", " O  ", "HOH", {}) + pdb_atom("ATOM", " O  ", "HOH", {0.1, 0, 0});
  CHECK(InputFile("a.pdb", close).particles().particles[0].radius == oxygen);
}

TEST_CASE("info shows the elements and the cell and a column taken as frames") {
  const InputFile file("a.xyz", molecule);
  const Report info{run_raykiln({"info", file.path, "--json"}).output};
  CHECK(info.number("elements/H/count") == 2);
  CHECK(info.number("elements/Na/radius") == 1.66);
  CHECK(info.number("cell/edges/1/1") == 5);
  CHECK(contains(run_raykiln({"info", file.path}).output, "Na       1 of radius 1.66"));
  CHECK(summarize(InputFile("a.csv", "Step,x,y\n0,0,0\n0,1,0\n1,0,0\n").path, {}).guesses.frame_column == "step");
}

TEST_CASE("a particle option without effect is warned of") {
  const InputFile file("a.xyz", xyz_frame("species:S:1:pos:R:3", "O 0 0 0\n"));
  for (const char* flags :
       {"box on", "colormap gray", "color-range 0,1", "color-by element colormap gray", "color-by x color 1"}) {
    CAPTURE(flags);
    LoadOptions options = with_flags(flags);
    int warnings = 0;
    options.warn = [&](const std::string&) { warnings++; };
    load_scene(file.path, options);
    CHECK(warnings == 1);
  }
}

TEST_CASE("the spacing is that of neighbours whatever the shape and the outliers") {
  const auto size =
      GENERATE(std::array{50000, 1, 1}, std::array{300, 300, 1}, std::array{40, 40, 40}, std::array{3, 1, 1});
  std::vector<Vec3f> points{{1e9f, -1e9f, 1e20f}};
  for (int x = 0; x < size[0]; x++)
    for (int y = 0; y < size[1]; y++)
      for (int z = 0; z < size[2]; z++) points.push_back(Vec3{x - 20.0, y - 20.0, z - 20.0}.as<float>() * 0.25f);
  CHECK(spacing_of(points) == 0.25);
  std::shuffle(points.begin(), points.end(), std::mt19937(size[0]));
  CHECK(spacing_of(points) == 0.25);
  CHECK_FALSE(spacing_of({points[0], points[0]}));
}

TEST_CASE("a column is coloured over its range or the one given") {
  const InputFile file("a.xyz", molecule);
  CHECK(file.particles("color-by Q").colors[0] == viridis_low);
  CHECK(file.particles("color-by q").colors[3] == viridis_high);
  CHECK(file.particles("color-by q select q<1").colors[2] == viridis_high);
  CHECK(file.particles("color-by z colormap viridis_r").colors[3] == viridis_low);
  CHECK(file.particles("color-by q color-range 0,1 colormap gray").colors ==
        std::vector<Srgb>{0, 0x191919, 0x666666, 0xffffff});
}

TEST_CASE("the colour bar is labelled and its text is escaped") {
  const InputFile file("a.xyz", xyz_frame("pos:R:3:a<b:R:1:kind:S:1", "0 0 0 -3.5 R&D\n1 0 0 12 \xff\xEF\xBF\xBF\n"));
  CHECK_FALSE(file.sequence().colorbar_svg());
  const std::string bar = file.sequence("color-by a<b").colorbar_svg().value();
  for (const char* part : {">a&lt;b<", ">-3.5<", ">0<", ">5<", ">12<", "#440154", "#fde725"})
    CHECK(contains(bar, part));
  const std::string swatches = file.sequence("color-by kind color R&D=#123456").colorbar_svg().value();
  CHECK(contains(swatches, ">R&amp;D<"));
  CHECK(contains(swatches, "#123456"));
  CHECK(contains(swatches, ">%XFF?<"));
}

TEST_CASE("selections compare numbers and labels") {
  const auto [flags, count] = GENERATE(table<std::string, size_t>({{"q<0.1", 1},
                                                                   {"q<=0.1", 2},
                                                                   {"q>0.1", 2},
                                                                   {"q>=0.1", 3},
                                                                   {"q==0.1", 1},
                                                                   {"q!=0.1", 3},
                                                                   {"z<3", 3},
                                                                   {"q>-1", 4},
                                                                   {"element=h", 2},
                                                                   {"element!=H,O", 1},
                                                                   {"element>H", 2},
                                                                   {"element=H select x>0.5", 1}}));
  CAPTURE(flags);
  CHECK(InputFile("a.xyz", molecule).particles("select " + flags).particles.size() == count);
}

TEST_CASE("a selection keeps the order of many particles") {
  std::string rows;
  for (int i = 0; i < 70000; i++) rows += std::to_string(i % 3) + " " + std::to_string(i) + " 0 0\n";
  const ParticleSet set = InputFile("a.xyz", xyz_frame("type:I:1:pos:R:3", rows)).particles("select type=1");
  REQUIRE(set.particles.size() == 23333);
  CHECK(set.origin.x + set.particles.back().center.x == 69997);
  CHECK(std::ranges::is_sorted(set.particles, {}, [](const Particle& particle) { return particle.center.x; }));
}

TEST_CASE("wrong particle options say what to do") {
  const InputFile file("a.xyz", molecule);
  CHECK(contains(file.error("color-by elemnt"), "a.xyz: there is no column \"elemnt\"; did you mean \"element\""));
  CHECK(contains(file.error("select qq>0"), "did you mean \"q\""));
  CHECK(contains(file.error("radius Nb=1"), "did you mean \"Na\""));
  CHECK(contains(file.error("select element=Nb"), "did you mean \"Na\""));
  CHECK(contains(file.error("select q=big"), "holds numbers"));
  CHECK(contains(file.error("select z>9"), "leaves no particle"));
  for (const char* flag : {"select z", "select z<", "select <1", "select z=<1", "select protien", "select z<1,2",
                           "radius 0", "color H=2", "colormap jet", "color-range 2,1"})
    CHECK(file.error(flag, ExitCode::usage).starts_with("--"));
}

TEST_CASE("the outline follows a tilted cell") {
  const Scene scene = InputFile("a.xyz", molecule).scene("box on");
  REQUIRE(scene.particles.size() == 2);
  const Box box = bounds(scene.particles[1]);
  const Vec3 margin = Vec3::all(scene.particles[1].particles[0].radius);
  CHECK(is_near(box.lower + margin, {0, 0, 0}));
  CHECK(is_near(box.upper - margin, {5, 5, 6}));
}

TEST_CASE("a particles object takes options and a transform and flags override them") {
  const InputFile file("a.json", R"({"render": {"radius_scale": 2}, "objects": [{"type": "particles", "file": "a.xyz",
      "radius": {"*": 1, "O": 0.5}, "color": {"Na": [1, 0, 0]}, "select": ["x<0.5", "y<0.5"], "box": true,
      "transform": {"scale": 10, "translate": [1, 0, 0]}}]})");
  file.folder.write("a.xyz", molecule);
  const ParticleSet set = file.particles();
  REQUIRE(set.particles.size() == 2);
  CHECK(is_near(set.origin + set.particles[1].center.as<double>(), {1, 30, 0}));
  CHECK(set.particles[0].radius == Approx(10));
  CHECK(set.particles[1].radius == Approx(20));
  CHECK(set.colors[1] == red);
  CHECK(file.particles("radius 3").particles[0].radius == Approx(60));
  CHECK(file.particles("select z<1").particles.size() == 3);
  CHECK(file.scene("box off").particles.size() == 1);

  const Summary summary = summarize(file.path, {});
  CHECK(summary.first_frame.particles.size() == 1);
  CHECK(summary.columns.at(2).range.highest == 3);
  CHECK(summary.columns.at(3).labels == std::vector<std::string>{"H", "Na", "O"});

  file.folder.write("a.json", R"({"objects": [{"type": "mesh", "file": "a.xyz"}]})");
  CHECK(contains(file.error(""), "type \"particles\""));
}

TEST_CASE("the scene that stands for a particle file gives the same spheres") {
  const InputFile file("a.xyz", molecule);
  const ParticleSet set = InputFile("a.json", scene_text(file.path, {})).particles();
  CHECK(set.colors == file.particles().colors);
  CHECK(bounds(set).upper == bounds(file.particles()).upper);
}
