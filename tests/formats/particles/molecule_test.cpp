#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string carbon = pdb_atom("ATOM", " CA ", "GLY", {-100.5, -200.25, 3});
static const std::string calcium = pdb_atom("HETATM", "CA  ", "CA", {4, 5, 6});

TEST_CASE("PDB: without the element column calcium is told from an alpha carbon by its alignment") {
  std::string text = carbon + calcium;
  for (const auto& [name, residue] : {std::pair{"CA  ", "LIG"},
                                      {"FE  ", "HEM"},
                                      {" NA ", "HEM"},
                                      {"HG11", "VAL"},
                                      {"HG  ", "HG"},
                                      {"1HB ", "ALA"},
                                      {"CA  ", "ALA"},
                                      {" SOD", "SOD"},
                                      {"OW  ", "SOL"},
                                      {"C1' ", "DA"}})
    text += pdb_atom("HETATM", name, residue, {});
  text += pdb_atom("ATOM", " CA ", "GLY", {}, "1ABC 1") + pdb_atom("HETATM", " CA ", "LIG", {}, "CA");
  CHECK(labels(ParticleFile("a.pdb").first(text), "element") ==
        Labels{"C", "Ca", "Ca", "Fe", "N", "H", "Hg", "H", "C", "Na", "O", "C", "C", "Ca"});
}

TEST_CASE("PDB: models and END records make frames but an assembly is one") {
  const std::string models =
      repeated("MODEL        1\n" + carbon + "TER\n" + calcium + "ENDMDL\n", 3) + "CONECT\nEND\n";
  CHECK(ParticleFile("a.pdb").frames(models).size() == 3);
  CHECK(ParticleFile("a.pdb").frames(repeated(carbon + "END\n", 2)).size() == 2);
  CHECK(ParticleFile("a.pdb").frames(repeated("MODEL\n" + carbon, 2)).size() == 2);
  CHECK(ParticleFile("a.pdb1").first(models).positions.size() == 6);
}

TEST_CASE("PDB: CRYST1 gives the cell unless it is the placeholder") {
  ParticleFile file("a.ent");
  const auto frames =
      file.frames("CRYST1    2.000    4.000    6.000  90.00  90.00 120.00 P 1\n" + repeated(carbon + "END\n", 2));
  CHECK(length(frames.at(1).cell.value().edges[1] - Vec3{-2, std::sqrt(12.0), 0}) < 1e-9);
  CHECK_FALSE(file.first("CRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1\n" + carbon).cell);
}

static const std::string cif_head = [] {
  std::string text =
      "data_x\n_struct.title\n;A title\nloop_\n_atom_site.Cartn_x\n;\n_cell.length_a "
      "2\n_cell.length_b\n4\n_cell.length_c 6.0(1)\n#\nloop_\n";
  for (const std::string_view item :
       split("group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id Cartn_x Cartn_y Cartn_z "
             "occupancy B_iso_or_equiv auth_seq_id auth_asym_id pdbx_PDB_model_num",
             ' '))
    text += concat("_atom_site.", item, "\n");
  return text;
}();

static std::string cif_model(int number) {
  return concat("ATOM 7 C CA . GLY Q -100.5 -200.25 3 0.5 20 12 A ", number,
                "\nHETATM 7 CA 'CA' . \"CA\" R 4 5 6 0.5 20 12 A ", number, "\n");
}

TEST_CASE("PDB and mmCIF give the same columns") {
  const bool is_cif = GENERATE(false, true);
  const ParticleFrame frame =
      is_cif ? ParticleFile("a.cif").first(cif_head + cif_model(1)) : ParticleFile("a.pdb").first(carbon + calcium);
  CHECK(has_positions(frame, {{-100.5, -200.25, 3}, {4, 5, 6}}));
  CHECK(labels(frame, "element") == Labels{"C", "Ca"});
  CHECK(labels(frame, "name") == Labels{"CA", "CA"});
  CHECK(labels(frame, "resname") == Labels{"GLY", "CA"});
  CHECK(labels(frame, "chain") == Labels{"A", "A"});
  CHECK(labels(frame, "altloc") == Labels{"", ""});
  CHECK(numbers(frame, "hetero") == Floats{0, 1});
  for (const auto& [name, value] : {std::pair{"id", 7.0F}, {"resid", 12}, {"occupancy", 0.5}, {"bfactor", 20}})
    CHECK(numbers(frame, name) == Floats{value, value});
}

TEST_CASE("mmCIF: models are frames and rows may wrap") {
  ParticleFile file("a.mmcif");
  const std::string text = cif_head + cif_model(1) + cif_model(2) + cif_model(10) + "#\nloop_\n_other.id\n1\n";
  const auto frames = file.frames(text);
  REQUIRE(frames.size() == 3);
  CHECK(frames[2].cell.value().edges[2] == Vec3{0, 0, 6});
  CHECK(describe(file.frames(replace_all(text, " 0.5 ", "\n0.5\n"))) == describe(frames));
  CHECK(file.frames(cif_head + cif_model(1) + cif_model(2).substr(0, 70)).size() == 1);
  CHECK(file.warnings.size() == 1);
}

TEST_CASE("CIF: a small crystal structure fills its cell by symmetry") {
  const std::string cell = "data_salt\n_cell_length_a 5.64(2)\n_cell_length_b 5.64\n_cell_length_c 5.64\n";
  const std::string sites =
      "loop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nNa1 0 0 0\nCl1 0.5 0.5 "
      "0.5(1)\n";
  ParticleFile file("a.cif");
  CHECK(labels(file.first(cell + "_symmetry_space_group_name_H-M 'F m -3 m'\n" + sites), "element") ==
        Labels{"Na", "Na", "Na", "Na", "Cl", "Cl", "Cl", "Cl"});
  CHECK(has_positions(
      file.first(cell + "loop_\n_symmetry_equiv_pos_as_xyz\n'x, y, z'\n'-x, -y, -z'\n'x+1/2, y, z'\n" + sites),
      {{0, 0, 0}, {2.82, 0, 0}, {2.82, 2.82, 2.82}, {0, 2.82, 2.82}}));
  CHECK(contains(file.error("data_salt\n" + sites), "need a cell"));
  CHECK(contains(file.error(cell), "has no atoms"));
  CHECK(contains(file.error(cell + sites + "K1 0\n"), "a.cif:"));
  CHECK(contains(file.error(cell + "_symmetry_space_group_name_H-M 'Q 9'\n" + sites), "Q 9 is unknown"));
  CHECK(contains(file.error(cell + "_symmetry_equiv_pos_as_xyz x,9223372036854775807/2+y,z\n" + sites), "too long"));
  CHECK(contains(file.error("nothing\n"), "not a CIF file"));
}

TEST_CASE("CIF: each crystal is a frame") {
  const auto block = [](std::string_view symbol) {
    return concat("data_", symbol, "\n_cell_length_a 4\n_cell_length_b 4\n_cell_length_c 4\nloop_\n_atom_site_label\n",
                  "_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\n", symbol, " 0 0 0\n");
  };
  const auto frames = ParticleFile("a.cif").frames("data_global\n_journal_year 2001\n" + block("Fe") + block("Cu"));
  REQUIRE(frames.size() == 2);
  CHECK(labels(frames[1], "element") == Labels{"Cu"});
}

TEST_CASE("PDB: the types of a docking program become elements") {
  std::string text = "MODEL 1\n";
  for (const char* type : {"A", "OA", "NA", "HD", "Cl", "Zn", "N"})
    text += concat("ATOM      1  X1  UNL     1       0.000   0.000   0.000  0.00  0.00    -0.271 ", type,
                   "\nENDBRANCH 1 2\n");
  CHECK(labels(ParticleFile("a.pdbqt").first(text), "element") == Labels{"C", "O", "N", "H", "Cl", "Zn", "N"});
}
