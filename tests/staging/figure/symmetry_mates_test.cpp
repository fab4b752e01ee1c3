// The crystals of PDB and mmCIF files, which list only their asymmetric unit.
#include "staging/figure/figure_support.h"
#include "staging/molecules/bonds.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

std::string pdb_cell(std::string_view space_group) {
  return concat("CRYST1   10.000   20.000   30.000  90.00  90.00  90.00 ", space_group, '\n');
}

const std::string oxygen = pdb_atom("HETATM", " O  ", "HOH", {1, 2, 3}, "O");

// The cell's a runs along y and its b along -x, from (10, 0, 0).
const std::string turned_axes =
    "SCALE1      0.000000  0.100000  0.000000        0.00000\n"
    "SCALE2     -0.050000  0.000000  0.000000        0.50000\n"
    "SCALE3      0.000000  0.000000  0.033333        0.00000\n";

bool has_atom_at(const ParticleSet& set, Vec3 place) {
  for (size_t i = 0; i < set.particles.size(); i++)
    if (is_near(center_of(set, i), place)) return true;
  return false;
}

}  // namespace

TEST_CASE("a repeated or filled cell has the symmetry mates of its atoms") {
  const InputFile file("a.pdb", pdb_cell("P 1 21 1") + oxygen);
  CHECK(file.particles().particles.size() == 1);
  CHECK(file.particles("replicate 2,1,1").particles.size() == 4);
  const ParticleSet cell = file.particles("fill-cell on");
  REQUIRE(cell.particles.size() == 2);
  CHECK((has_atom_at(cell, {1, 2, 3}) && has_atom_at(cell, {9, 12, 27})));
}

TEST_CASE("the pieces of a chain stay together in a filled cell") {
  const InputFile file("a.pdb", pdb_cell("P 1") + helix_of_carbons(4) + pdb_atom("ATOM", " CA ", "GLY", {11, 5, 5}));
  CHECK(has_atom_at(file.particles("fill-cell on"), {11, 5, 5}));
}

TEST_CASE("an atom that is its own mate counts once") {
  const InputFile file("a.pdb", pdb_cell("P 1 2 1") + oxygen + pdb_atom("HETATM", "ZN  ", "ZN", {5, 7, 15}, "ZN"));
  CHECK(file.particles("replicate 1").particles.size() == 3);
}

TEST_CASE("a wrong space group matters only where its mates are needed") {
  const InputFile unknown("a.pdb", pdb_cell("Q 7") + oxygen), cubic("a.pdb", pdb_cell("P 2 3") + oxygen);
  CHECK(unknown.particles().particles.size() == 1);
  CHECK(contains(unknown.error("replicate 2"), "the space group Q 7 is unknown"));
  CHECK(contains(cubic.error("replicate 2"), "not that of the space group P 2 3"));
  CHECK(InputFile("a.pdb", pdb_cell("P 1       1") + oxygen).particles("replicate 2,1,1").particles.size() == 2);
}

TEST_CASE("the cell lies where the map to fractions puts it") {
  const std::string mmcif =
      "data_a\n_cell.length_a 10\n_cell.length_b 20\n_cell.length_c 30\n_symmetry.space_group_name_H-M 'P 1 21 1'\n"
      "_atom_sites.fract_transf_matrix[1][2] 0.1\n_atom_sites.fract_transf_matrix[2][1] -0.05\n"
      "_atom_sites.fract_transf_matrix[3][3] 0.033333\n_atom_sites.fract_transf_vector[2] 0.5\n"
      "loop_\n_atom_site.type_symbol\n_atom_site.Cartn_x\n_atom_site.Cartn_y\n_atom_site.Cartn_z\nO 1 2 3\n#\n";
  const InputFile file = GENERATE(true, false) ? InputFile("a.pdb", pdb_cell("P 1 21 1") + turned_axes + oxygen)
                                               : InputFile("a.cif", mmcif);
  CHECK(has_atom_at(file.particles("replicate 1"), {-9, 8, 27}));
}

TEST_CASE("a map to fractions of another cell is passed over") {
  const std::string stale = replace_all(turned_axes, "0.100000", "0.070000");
  const UnitCell cell = ParticleFile("a.pdb").first(pdb_cell("P 1") + stale + oxygen).cell.value();
  CHECK((cell.corner == Vec3{} && cell.edges[0] == Vec3{10, 0, 0}));
}

TEST_CASE("the mates of public proteins pack without running through each other") {
  SKIP_UNLESS(std::filesystem::exists(data_path("science")), "the public scientific files are not here");
  const auto path = data_path(GENERATE("science/1bcu.pdb", "particles/4hhb.pdb"));
  const auto atoms_with = [&](const std::string& flags) {
    ParticleFrame frame;
    const Scene scene = load_scene(path, with_flags("select protein " + flags)).scene;
    for (const Particle& atom : scene.particles.at(0).particles) frame.positions.push_back(atom.center);
    return frame;
  };
  const ParticleFrame unit = atoms_with(""), crystal = atoms_with("replicate 2");
  const double copies = double(crystal.positions.size()) / double(unit.positions.size());
  CHECK(copies >= 16);
  CHECK(double(find_links(crystal, 2).size()) == Approx(copies * double(find_links(unit, 2).size())).epsilon(5e-3));
}
