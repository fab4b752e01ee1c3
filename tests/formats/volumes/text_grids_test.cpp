#include "formats/text_variants.h"
#include "formats/volumes/grid_support.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string small_cube =
    "title\n\n 2 1 2 3\n 2 0.5 0 0\n 1 0.25 1 0\n 3 0 0 2\n 8 8.0 1 0 0\n 1 1.0 0 2 0\n1 2 3\n4 5 6\n";

static const std::string small_chgcar =
    "salt\n 2.0\n 1 0 0\n 0.5 1 0\n 0 0 0.25\n Na_pv Cl/1f3\n 1 2\nDirect\n 0 0 0\n 0.5 0.5 0\n 0 0 0.5\n\n 2 1 3\n"
    " 2 4 6 8 10\n 12\n";

TEST_CASE("Grids: a cube file has its last axis fastest, and is turned into angstroms") {
  GridFiles files;
  const Transform written{{0.5, 0, 0}, {0.25, 1, 0}, {0, 0, 2}, {1, 2, 3}};
  const VolumeFrame frame = files.read("nameless", small_cube);
  CHECK(frame.grids[0]->size == Cell{2, 1, 3});
  CHECK(all_values(*frame.grids[0]) == std::vector<float>{1, 4, 2, 5, 3, 6});
  CHECK(is_placed(*frame.grids[0], scaling(Vec3::all(0.529177)) * written));
  CHECK((frame.subject == GridSubject::electrons && frame.up == UpAxis::z && !frame.is_periodic));
  CHECK(labels(frame.atoms.value(), "element") == Labels{"O", "H"});
  CHECK(is_near(frame.atoms->exact_position(1), {0, 1.058354, 0}));

  const VolumeFrame in_angstroms = files.read("a.cube", replace_all(small_cube, " 2 0.5", "-2 0.5"));
  CHECK(is_placed(*in_angstroms.grids[0], written));
  CHECK(is_near(in_angstroms.atoms.value().exact_position(1), {0, 2, 0}));
}

TEST_CASE("Grids: each orbital of a cube file is a grid") {
  const VolumeFrame frame =
      GridFiles().read("a.cube", "a\nb\n-1 0 0 0\n1 1 0 0\n1 0 1 0\n2 0 0 1\n0 0 0 0 0\n 3 20 21\n 22\n1 2 3 4 5 6\n");
  REQUIRE(frame.grids.size() == 3);
  CHECK(frame.grids[2]->name == "orbital 22");
  CHECK(all_values(*frame.grids[1]) == std::vector<float>{2, 5});
  CHECK(!frame.atoms);
}

TEST_CASE("Grids: text is read as programs and people save it") {
  GridFiles files;
  for (const std::string& text : {small_cube, small_chgcar})
    for (const std::string& saved : {crlf(text), gzipped(text), "\xEF\xBB\xBF" + text, utf16(text, false),
                                     replace_all(text, " ", "\t"), text.substr(0, text.size() - 1)})
      CHECK(files.grid("saved", saved)->hash == files.grid("clean", text)->hash);

  const std::string fortran = replace_all(small_cube, "1 2 3\n4 5 6", "1.0D+00-2.0E+00-.3E+01\n0.4-101-5.0 +6,5");
  CHECK(all_values(*files.grid("a.cube", fortran)) == std::vector<float>{1, 0, -2, -5, -3, 6.5});
}

TEST_CASE("Grids: VASP's densities are divided by the volume of their cell") {
  GridFiles files;
  const VolumeFrame frame = files.read("density.vasp", small_chgcar);
  CHECK(all_values(*frame.grids.at(0)) == counted(6));
  CHECK(is_placed(*frame.grids[0], {{1, 0, 0}, {1, 2, 0}, {0, 0, 0.5 / 3}, {}}));
  CHECK(frame.is_periodic);
  CHECK(labels(frame.atoms.value(), "element") == Labels{"Na", "Cl", "Cl"});
  CHECK(is_near(frame.atoms->exact_position(1), {1.5, 1, 0}));
  CHECK(is_near(frame.atoms->cell.value().edges[1], {1, 2, 0}));

  CHECK(all_values(*files.grid("CHGCAR", replace_all(small_chgcar, " 2.0", "-2.0"))) == counted(6));
  for (const char* name : {"LOCPOT", "salt_ELFCAR"})
    CHECK(all_values(*files.grid(name, small_chgcar)) == counted(6, 2, 2));
}

TEST_CASE("Grids: VASP's older headers, Cartesian positions and spins are read") {
  GridFiles files;
  const std::string unnamed = replace_all(small_chgcar, " Na_pv Cl/1f3\n", "");
  CHECK(labels(files.read("CHGCAR", unnamed).atoms.value(), "type").at(2) == "2");
  CHECK(labels(files.read("CHGCAR", replace_all(unnamed, "salt", "K Br")).atoms.value(), "element").at(1) == "Br");

  const std::string cartesian =
      replacing({{"Direct", "Selective dynamics\ncart"}, {"0.5 0.5 0", "0.5 0.5 0 T T F"}})(small_chgcar);
  CHECK(is_near(files.read("PARCHG", cartesian).atoms.value().exact_position(1), {1, 1, 0}));

  const VolumeFrame spins = files.read(
      "CHGCAR", small_chgcar + "augmentation occupancies 1 3\n 2.0 1.0 3.0\n 0.6\n 2 1 3\n-2 -4 -6 -8 -10 -12\n");
  REQUIRE(spins.grids.size() == 2);
  CHECK(spins.grids[1]->name == "spin");
  CHECK(all_values(*spins.grids[1]) == counted(6, -1, -1));
}

TEST_CASE("Grids: broken text is refused with its cause") {
  GridFiles files;
  files.check_refusal("a.cube", "", "cut off");
  files.check_refusal("a.cube", replace_all(small_cube, " 5 6", ""), "cut off after 4 of 6 values");
  files.check_refusal("a.cube", replace_all(small_cube, "4 5", "4 *****"), "a.cube:10: expected a value");
  files.check_refusal("a.cube", replace_all(small_cube, " 3 0 0 2", " 99999 0 0 2"), "too short");
  files.check_refusal("a.cube", replace_all(small_cube, " 3 0 0 2", " 999999 0 0 2"), "limits");
  files.check_refusal("a.cube", replace_all(small_cube, " 3 0 0 2", " 3 1 0 0"), "no volume");
  files.check_refusal("CHGCAR", replace_all(small_chgcar, " 1 2\n", " 1 2000000000\n"), "limits");
  files.check_refusal("CHGCAR", small_chgcar + " 2 1 3\n1 2\n", "cut off after 2 of 6");
}
