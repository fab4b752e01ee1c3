#include "staging/figure/figure_support.h"
#include "staging/summary.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a bare crystal shows the atoms on its faces and counts those of its cell") {
  const InputFile salt("POSCAR", rock_salt);
  CHECK(salt.particles().particles.size() == 27);
  CHECK(salt.particles("style ball-and-stick").sticks.size() == 54);
  CHECK(salt.particles("replicate 2,1,1").particles.size() == 45);
  CHECK(salt.particles("replicate 2,3,1 fill-cell off").particles.size() == 48);
  const Summary summary = summarize(salt.path, {});
  CHECK(summary.first_frame.particles.at(0).particles.size() == 8);
  CHECK(summary.guesses.bonds == 24);
  CHECK(contains(salt.error("replicate 1000"), "at most"));
  CHECK(contains(InputFile("a.xyz", water_molecule).error("replicate 2"), "no cell"));
}

TEST_CASE("a crystal's molecules are whole") {
  const ParticleSet set =
      InputFile("POSCAR", "\n6\n1 0 0\n0 1 0\n0 0 1\nN\n2\nDirect\n0.12 .5 .5\n0.94 .5 .5\n").particles();
  REQUIRE(set.particles.size() == 2);
  CHECK(length(center_of(set, 0) - center_of(set, 1)) == Approx(1.08));
}

TEST_CASE("a bond that the cell cuts is mended unless the atoms are to stay") {
  const InputFile file("a.xyz", atoms_in_cube(10, "O 0.2 5 5\nH 9.3 5.3 5\nH 0.5 5.9 5\n"));
  CHECK(is_near(center_of(file.particles("style sticks"), 1), {-0.7, 5.3, 5}));
  CHECK(is_near(center_of(file.particles(), 1), {9.3, 5.3, 5}));
  const ParticleSet cut = file.particles("style sticks wrap off");
  CHECK(cut.sticks.size() == 3);
  for (const Stick& stick : cut.sticks) CHECK(length(stick.ends[1] - stick.ends[0]) < 1);
  CHECK(file.particles("style sticks replicate 2,1,1").sticks.size() == 4);
}

TEST_CASE("an endless chain keeps its bonds when it is repeated") {
  const InputFile file("a.xyz", atoms_in_cube(3, "C 0.5 1 1\nC 2 1 1\n"));
  CHECK(file.particles("style sticks replicate 4,1,1").sticks.size() == 7 + 2);
}

TEST_CASE("a cell with edges of no length repeats along the others") {
  const InputFile file(
      "a.xyz", xyz_frame("species:S:1:pos:R:3", "C -1 -40 0.5\nC -1 -40 2\n", R"(Lattice="0 0 0 0 0 0 0 0 3")"));
  CHECK(file.particles("style sticks replicate 4").sticks.size() == 7 + 2);
  CHECK(is_near(center_of(file.particles("wrap atoms"), 1), {-1, -40, 2}));
  const Vec3 centered = center_of(file.particles("center element=C"), 0);
  CHECK(std::hypot(centered.x, centered.y) < 1e-4);
}

TEST_CASE("a slab is seen from above") {
  const InputFile file("a.xyz", xyz_frame("species:S:1:pos:R:3", concat("C 0 0 5\nH 0 0 ", GENERATE(4, 6), '\n'),
                                          R"(Lattice="1.5 0 0 0 1.5 0 0 0 20")"));
  const Camera camera = file.scene("style ball-and-stick replicate 4,3,1").cameras.at(0);
  CHECK((camera.up == Vec3{0, 0, 1} && camera.position.z > camera.look_at.z));
}

TEST_CASE("atoms or molecules are wrapped and a selection is centred across the faces") {
  const InputFile file("a.xyz", atoms_in_cube(10, "N 19.6 5 -1\nN 20.7 5 -1\nAr 4 5 9\n"));
  CHECK(is_near(center_of(file.particles("wrap atoms"), 0), {9.6, 5, 9}));
  CHECK(is_near(center_of(file.particles("wrap molecules"), 0), {-0.4, 5, 9}));
  const ParticleSet centered = file.particles("center element=N");
  CHECK(is_near(center_of(centered, 0), {4.45, 5, 5}));
  CHECK(is_near(center_of(centered, 2), {8.85, 5, 5}));
}

TEST_CASE("an unwrapped atom goes on whichever frames were loaded before") {
  std::string frames;
  for (const int x : {7, 0, 3, 6, 9, 2}) frames += atoms_in_cube(10, concat("Ar ", x, " 1 1\nAr 5 5 5\n"));
  const InputFile file("a.xyz", frames);
  Sequence sequence = file.sequence("unwrap on frames all");
  for (const uint32_t frame : {5, 1, 3, 3})
    CHECK(center_of(sequence.load(frame).world->scene.particles.at(0), 0).x == Approx(7 + 3 * frame));
}

TEST_CASE("a dump is unwrapped by its image flags unless its coordinates are already") {
  const std::string head = "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 10\nITEM: ATOMS id ";
  CHECK(center_of(InputFile("a.dump", head + "x y z ix iy iz\n1 1 1 1 2 0 0\n").particles("unwrap on"), 0).x ==
        Approx(21));
  CHECK(center_of(InputFile("a.dump", head + "xu yu zu ix iy iz\n1 21 1 1 2 0 0\n").particles("unwrap on"), 0).x ==
        Approx(21));
}

TEST_CASE("a view along a direction of the lattice is orthographic") {
  const InputFile file("POSCAR", "\n1\n4 0 0\n-2 3 0\n0 0 5\nFe\n1\nDirect\n0 0 0\n");
  const Camera camera = file.scene("view-along 110").cameras.at(0);
  CHECK(is_near(normalize(camera.position - camera.look_at), normalize(Vec3{2, 3, 0})));
  CHECK(camera.ortho_height > 0);
  CHECK(is_near(file.scene("view-along 0,0,1").cameras.at(0).up, {0, 1, 0}));
}

TEST_CASE("a metal keeps its bonds beside an adsorbed atom") {
  const InputFile file("a.xyz", "4\n\nPt 0 0 0\nPt 2.7 0 0\nPt 1.35 2.3 0\nO 0 0 2\n");
  CHECK(file.particles("style ball-and-stick").sticks.size() == 4);
}

TEST_CASE("a shared site of a crystal shows its commonest element") {
  const InputFile file("a.cif",
                       "data_a\n_cell_length_a 4\n_cell_length_b 4\n_cell_length_c 4\n_cell_angle_alpha "
                       "90\n_cell_angle_beta 90\n_cell_angle_gamma 90\n"
                       "loop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\n_atom_"
                       "site_occupancy\nFe1 .5 .5 .5 0.1\nMn1 .5 .5 .5 0.9\n");
  CHECK(file.particles("color Mn=blue").colors == std::vector{0xff0000U});
  CHECK_FALSE(contains(file.sequence("color-by element").colorbar_svg().value(), ">Fe<"));
}

TEST_CASE("a chosen crystal of several has the view to itself") {
  const auto crystal = [](int side) {
    return concat("data_", side, "\n_cell_length_a ", side,
                  "\n_cell_length_b 4\n_cell_length_c 4\nloop_\n_atom_site_label\n",
                  "_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nFe 0 0 0\n");
  };
  CHECK(InputFile("a.cif", crystal(4) + crystal(30)).scene("frames 1").cameras.at(0).position ==
        InputFile("a.cif", crystal(30)).scene().cameras.at(0).position);
}
