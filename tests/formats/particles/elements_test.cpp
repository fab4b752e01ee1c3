#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

std::string elements_in(const std::string& file, const std::string& content) {
  const Labels each = labels(ParticleFile(file).first(content), "element");
  return join({each.begin(), each.end()}, " ");
}

// `names` has four columns and a bar for each atom.
std::string pdb_residue(std::string_view residue, std::string_view names) {
  std::string text;
  for (const std::string_view name : split(names, '|')) text += pdb_atom("ATOM", name, residue, {});
  return text;
}

std::string crystal(const std::string& items, const std::string& sites) {
  return "data_a\n_cell_length_a 9\n_cell_length_b 9\n_cell_length_c 9\n" + items +
         "\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\n" + sites + "\n";
}

size_t atoms_in_crystal(const std::string& items, const std::string& sites) {
  return ParticleFile("a.cif").first(crystal(items, sites)).positions.size();
}

}  // namespace

TEST_CASE("PDB: left-justified names are judged by the others in their residue") {
  CHECK(elements_in("a.pdb", pdb_residue("XYZ", "N   |CA  |CB  |HG1 |NE2 |CD2 |HE1 |SG  ") + pdb_residue("CA", "CA  ") +
                                 pdb_residue("HEM", "FE  |NA  |NB  |CAA ") + pdb_residue("HSD", "CA  ")) ==
        "N C C H N C H S Ca Fe N N C C");
}

TEST_CASE("PDB: halogens and ions are found however they are aligned") {
  CHECK(elements_in("a.pdb", pdb_residue("LIG", " C1 | Cl1| CL2| BR | CAL| F1 | CA ") + pdb_residue("MSE", " SE ")) ==
        "C Cl Cl Br C F C Se");
  CHECK(elements_in("a.pdb", pdb_residue("Na+", " Na+") + pdb_residue("ZN2", " ZN ") + pdb_residue("CES", " CES") +
                                 pdb_residue("ION", " NA | CLA") + pdb_residue("SOL", " OW | MW ") +
                                 pdb_residue("TP4", " OH2| OM ")) == "Na Zn Cs Na Cl O MW O OM");
}

TEST_CASE("XYZ: labels are names or symbols as the whole file suggests") {
  const auto [names, symbols] = GENERATE(table<std::string, std::string>({{"CA HG NE CD", "Ca Hg Ne Cd"},
                                                                          {"CA HG NE CD CB", "C H N C C"},
                                                                          {"N CA C O", "N C C O"},
                                                                          {"CA C O", "Ca C O"},
                                                                          {"OW HW1 CA CL", "O H Ca Cl"},
                                                                          {"CA 1HB NA ZN Ca", "C H Na Zn Ca"},
                                                                          {"OH2 SOD CLA POT", "O Na Cl K"},
                                                                          {"c3 ca ha os cl", "C C H O Cl"}}));
  std::string text = concat(split(names, ' ').size(), "\n\n");
  for (const std::string_view name : split(names, ' ')) text += concat(name, " 0 0 0\n");
  CHECK(elements_in("a.xyz", text) == symbols);
}

TEST_CASE("mmCIF: stated symbols hold and names stand in for missing ones") {
  const auto table = [](const std::string& tag) {
    return "data_a\nloop_\n_atom_site." + tag +
           "\n_atom_site.Cartn_x\n_atom_site.Cartn_y\n_atom_site.Cartn_z\nN 0 0 0\nCA 1 0 0\nC 2 0 0\nO 3 0 0\n";
  };
  CHECK(elements_in("a.cif", table("type_symbol")) == "N Ca C O");
  CHECK(elements_in("a.cif", table("label_atom_id")) == "N C C O");
}

TEST_CASE("CIF: site labels give elements with the help of the formula") {
  CHECK(elements_in("a.cif", crystal("", "SrA 0 0 0\nCaB .1 0 0\nOH1 .2 0 0\nWat2 .3 0 0\nSiT1 .4 0 0")) ==
        "Sr Ca O O Si");
  const std::string sites = "HO1 0 0 0\nO1 .5 0 0";
  CHECK(elements_in("a.cif", crystal("_chemical_formula_sum 'H2 O'", sites)) == "H O");
  CHECK(elements_in("a.cif", crystal("_chemical_formula_sum 'Ho2 O3'", sites)) == "Ho O");
}

TEST_CASE("CIF: the symmetry may be a Hall symbol or a number or have decimals") {
  for (const char* item :
       {"_space_group_name_Hall '-F 4 2 3'", "_symmetry_Int_Tables_number 225", "_space_group_name_H-M_alt Fm3m",
        "_space_group_name_Hall Q\n_space_group_name_H-M_alt ?\n_space_group_IT_number 225"})
    CHECK(atoms_in_crystal(item, "Na 0 0 0\nCl .5 .5 .5") == 8);
  CHECK(atoms_in_crystal("_space_group_name_H-M_alt 'P2(1)/c'", "C .1 .2 .3") == 4);
  CHECK(atoms_in_crystal("_space_group_name_H-M_alt 'F d -3 m Z'", "Si .125 .125 .125") == 8);
  ParticleFile file("a.cif");
  CHECK(has_positions(file.first(crystal("_symmetry_equiv_pos_as_xyz 'x+.5,0.33333+y,z-0.25'", "C 0 0 0")),
                      {{4.5, 3, 6.75}}));
  CHECK(contains(file.error(crystal("_symmetry_equiv_pos_as_xyz x+.1,y,z", "C 0 0 0")), "shift of no space group"));
  CHECK(contains(file.error(crystal("_space_group_IT_number 231", "C 0 0 0")), "231 is unknown"));
  CHECK(file.first(crystal("_space_group_IT_number 227", "Si 0 0 0")).positions.size() == 8);
  CHECK(contains(file.warnings.at(0), "F d -3 m:1 is assumed"));
}

TEST_CASE("CIF: atoms of one element in one place count once") {
  CHECK(atoms_in_crystal("_space_group_IT_number 2", "O1 .1 .2 .3\nO2 -.1 -.2 .7001") == 2);
  CHECK(atoms_in_crystal("_space_group_IT_number 2", "O1 .499 .999 0") == 1);
  CHECK(atoms_in_crystal("_space_group_IT_number 2", "O1 .48 0 0") == 2);
  CHECK(atoms_in_crystal("", "Fe1 0 0 0\nMg1 0 0 0") == 2);
}
