#include "formats/options/colormap.h"
#include "staging/figure/figure_support.h"
#include "staging/summary.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("bonds are sticks in the colours of their two atoms") {
  const ParticleSet set = InputFile("a.xyz", water_molecule).particles("style ball-and-stick");
  REQUIRE(set.sticks.size() == 2);
  CHECK(set.particles.size() == 3);
  CHECK(set.sticks[0].colors == std::array{set.colors[0], set.colors[1]});
  CHECK(set.sticks[0].radii[0] < set.particles[1].radius);
  CHECK(InputFile("a.xyz", water_molecule).particles().sticks.empty());
  CHECK(InputFile("a.xyz", water_molecule).particles("bond-length 1.6").sticks.size() == 3);
}

TEST_CASE("a file that states all its bonds is balls and sticks with its double bonds") {
  const InputFile file("a.sdf",
                       "formaldehyde\n\n\n  4  3  0  0  0  0  0  0  0  0999 V2000\n"
                       "    0.0000    0.0000    0.0000 C   0  0\n    1.2000    0.0000    0.0000 O   0  0\n"
                       "   -0.6000    0.9000    0.0000 H   0  0\n   -0.6000   -0.9000    0.0000 H   0  0\n"
                       "  1  2  2  0\n  1  3  1  0\n  1  4  1  0\nM  END\n$$$$\n");
  CHECK(file.particles().sticks.size() == 4);
  CHECK(file.particles("style sticks").sticks.size() == 3);
  CHECK(file.particles("style spheres").sticks.empty());
  CHECK(summarize(file.path, {}).guesses.bonds == 3);
}

TEST_CASE("each style has its own selection radius colour and opacity") {
  const Scene scene = InputFile("a.xyz", water_molecule)
                          .scene(
                              "style spheres:element=O style sticks radius sticks=0.1 radius spheres=1.52 color "
                              "spheres=red opacity spheres=0.25");
  REQUIRE(scene.particles.size() == 2);
  const ParticleSet &filled = scene.particles[0], &sticks = scene.particles[1];
  CHECK(filled.particles.size() == 1);
  CHECK(filled.particles[0].radius == Approx(1.52));
  CHECK(filled.colors[0] == srgb_from_hex(0xff0000));
  CHECK(sticks.sticks.at(0).radii[0] == Approx(0.1));
  CHECK(scene.materials[filled.material].alpha == 0.25);
  CHECK(scene.materials[sticks.material].alpha_mode == AlphaMode::opaque);
}

TEST_CASE("space-filling atoms that are seen through are one skin") {
  const Scene scene = InputFile("a.xyz", water_molecule).scene("style space-filling opacity 0.25");
  CHECK(scene.particles.empty());
  CHECK(is_closed(scene.meshes.at(0)));
}

TEST_CASE("the surface of one atom is its sphere and that of two fills the groove between them") {
  const Mesh one = InputFile("a.xyz", "1\n\nC 0.13 0.27 0.31\n").scene("style surface").meshes.at(0);
  CHECK(is_closed(one));
  CHECK(enclosed_volume(one) == Approx(4 * pi / 3 * std::pow(1.7, 3)).epsilon(0.03));

  // The probe touches both atoms, 3.1 from their centres.
  const Mesh two = InputFile("a.xyz", "2\n\nC -1.7 0 0\nC 1.7 0 0\n").scene("style surface").meshes.at(0);
  CHECK(is_closed(two));
  double waist = infinity;
  for (const Vec3f point : two.positions)
    if (std::abs(point.x) < 0.1) waist = std::min<double>(waist, std::hypot(point.y, point.z));
  CHECK(waist == Approx(std::sqrt(3.1 * 3.1 - 1.7 * 1.7) - 1.4).margin(0.06));
}

TEST_CASE("a surface is seen through only where something is drawn within it", "[repetitive]") {
  const InputFile file("a.pdb", helix_of_carbons(8));
  const auto opacity_with = [&](std::string_view flags) {
    const Scene scene = file.scene(flags);
    return scene.materials.at(scene.meshes.at(0).material).alpha;
  };
  CHECK(opacity_with("style surface") == 1);
  CHECK(opacity_with("style surface style cartoon") < 1);
}

TEST_CASE("a surface that spans many blocks has no cracks", "[repetitive]") {
  const Mesh mesh = InputFile("a.pdb", helix_of_carbons(60)).scene("style surface:all").meshes.at(0);
  CHECK(is_closed(mesh));
  CHECK(enclosed_volume(mesh) > 60 * 20);
}

TEST_CASE("a helix's cartoon is a closed band on its cylinder") {
  const Mesh mesh = InputFile("a.pdb", helix_of_carbons(20)).scene("style cartoon").meshes.at(0);
  CHECK(is_closed(mesh));
  CHECK(enclosed_volume(mesh) > 0);
  for (const Vec3f point : mesh.positions)
    if (point.z > 6 && point.z < 22) REQUIRE(std::hypot(point.x, point.y) == Approx(2.3).margin(0.35));
  CHECK(contains(InputFile("a.xyz", water_molecule).error("style cartoon"), "names no residues"));
}

TEST_CASE("polyhedra are the hulls of their anions also across the cell") {
  const InputFile perovskite(
      "POSCAR", "\n4\n1 0 0\n0 1 0\n0 0 1\nSr Ti O\n1 1 3\nDirect\n0 0 0\n.5 .5 .5\n0 .5 .5\n.5 0 .5\n.5 .5 0\n");
  for (const char* flags : {"style polyhedra", "style polyhedra fill-cell off"}) {
    const Mesh mesh = perovskite.scene(flags).meshes.at(0);
    CHECK(mesh.triangles.size() == 8);
    CHECK(enclosed_volume(mesh) == Approx(4.0 * 4 * 4 / 6));
  }
  // A cuboctahedron has squares among its faces.
  CHECK(perovskite.scene("style polyhedra:element=Sr fill-cell off").meshes.at(0).triangles.size() == 8 + 2 * 6);
}

TEST_CASE("an arrow reaches as far as its vector times the scale") {
  const InputFile file("a.csv", "x,y,z,fx,fy,fz\n0,0,0,0,0,2\n5,0,0,0,0,0\n9,0,0,1,0,0\n");
  const ParticleSet set = file.particles("arrows force arrow-scale 1.5");
  REQUIRE(set.particles.size() == 4);
  CHECK(is_near(center_of(set, 1) - center_of(set, 0), {0, 0, 3}));
  CHECK(set.colors[0] != set.colors[2]);
  CHECK(is_near(center_of(file.particles("arrows fz,fy,fx arrow-scale 1"), 1), {1, 0, 0}));
  CHECK(contains(file.error("arrows spin"), "no vector \"spin\""));
}

TEST_CASE("molecules and their numbers get colours that are told apart") {
  const auto colors =
      InputFile("a.xyz", "4\n\nN 0 0 0\nN 1.1 0 0\nN 5 0 0\nN 6.1 0 0\n").particles("color-by molecule").colors;
  CHECK(colors == std::vector{category_color(1), category_color(1), category_color(2), category_color(2)});
  CHECK(InputFile("a.csv", "x,y,mol\n0,0,7\n1,0,8\n").particles("color-by mol").colors[1] == category_color(8));
}

TEST_CASE("selections combine words ranges wildcards and distances") {
  const InputFile file("a.pdb", read_file(source_path("tools/src/fuzz/linked/a.pdb")));
  const auto [selection, count] = GENERATE(table<std::string, size_t>({{"protein", 6},
                                                                       {"ligand", 5},
                                                                       {"water", 1},
                                                                       {"not water", 11},
                                                                       {"protein or water and chain=A", 6},
                                                                       {"(protein or water) and chain=B", 1},
                                                                       {"resid=2..4", 3},
                                                                       {"resid 1 to 2 6", 3},
                                                                       {"name=O?", 4},
                                                                       {"resname=S*", 5},
                                                                       {"within 1.6 of element=S", 5},
                                                                       {"same residue as name=O1", 5},
                                                                       {"1<z<5", 4},
                                                                       {"element=C,S", 7}}));
  CAPTURE(selection);
  CHECK(file.particles("select " + replace_all(selection, " ", "~")).particles.size() == count);
}
