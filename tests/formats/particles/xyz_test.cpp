#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("XYZ: the comment line may be free text or empty") {
  const std::string comment = GENERATE("", "  ", "1 2 3", "7", "it's \"odd = lattice=fcc properties=nice", "C 9 9 9");
  const auto frames = ParticleFile("a.xyz").frames(repeated("2\n" + comment + "\nO 1 2 3\nH 4 5 6\n", 2));
  REQUIRE(frames.size() == 2);
  CHECK(has_positions(frames[1], {{1, 2, 3}, {4, 5, 6}}));
  CHECK_FALSE(frames[1].cell);
}

TEST_CASE("XYZ: extra columns are kept") {
  const ParticleFrame frame = ParticleFile("a.xyz").first("2\n\nO 1 2 3 -0.5 wet # note\nH 4 5 6 0.25 dry\n");
  CHECK(numbers(frame, "column5") == Floats{-0.5, 0.25});
  CHECK(labels(frame, "column6") == Labels{"wet", "dry"});
  CHECK(frame.columns.size() == 3);
}

TEST_CASE("XYZ: atomic numbers and atom names give elements") {
  ParticleFile file("a.xyz");
  std::string text = "9\n\n";
  for (const char* label : {"8", "\"1\"", "C1", "OW", "NA", "cl", "Fe2+", "118", "Bead"})
    text += concat(label, " 0 0 0\n");
  const ParticleFrame frame = file.first(text);
  CHECK(labels(frame, "element") == Labels{"O", "H", "C", "O", "Na", "Cl", "Fe", "Og", "Bead"});
  CHECK(labels(frame, "type").at(3) == "OW");
  CHECK(labels(file.first("1\n\nA 0 0 0\n"), "type") == Labels{"A"});
  CHECK(numbers(file.first("1\nAtoms. Timestep: 0\n2 0 0 0\n"), "type") == Floats{2});
}

TEST_CASE("XYZ: the extended form has a cell and named columns") {
  const std::string lattice =
      GENERATE("Lattice=\"2 0 0 1 3 0 0 0 4\"", "lattice = [[2,0,0], [1,3,0], [0,0,4]]", "LATTICE={2 0 0 1 3 0 0 0 4}");
  const ParticleFrame frame =
      ParticleFile("a.extxyz")
          .first("1\nnote=\"Origin=9\" flag " + lattice +
                 " Origin=\"-1 -2 -3\" Properties=Z:I:1:Force:R:3:pos:R:3:cs:R:2:fixed:L:1:color:R:3:radius:R:1\n11 3 "
                 "0 4 1 2 3 7 8 T 1 0.5 0 2\n");
  CHECK(has_positions(frame, {{1, 2, 3}}));
  CHECK(frame.cell.value().corner == Vec3{-1, -2, -3});
  CHECK(frame.cell->edges[1] == Vec3{1, 3, 0});
  CHECK(labels(frame, "element") == Labels{"Na"});
  CHECK(labels(frame, "fixed") == Labels{"T"});
  for (const auto& [name, value] :
       {std::pair{"force_z", 4.0F}, {"force", 5}, {"cs_2", 8}, {"green", 0.5}, {"radius", 2}})
    CHECK(numbers(frame, name) == Floats{value});
}

TEST_CASE("XYZ: a bare list of points needs no count") {
  const std::string text = GENERATE("1 2 3\n4 5 6\n", "1,2,3\n4,5,6\n", "//X Y Z\n1 2 3\n4 5 6", "C 1 2 3\nC 4 5 6\n",
                                    "2\n\n1 2 3\n4 5 6\n", "1 2 3 0.5\n4 5 6 0.5\n");
  const ParticleFrame frame = ParticleFile("a.xyz").first(text);
  CHECK(has_positions(frame, {{1, 2, 3}, {4, 5, 6}}));
  CHECK(numbers(frame, "radius").empty());
}

TEST_CASE("XYZ: mistakes are named with their line") {
  ParticleFile file("a.xyz");
  CHECK(contains(file.error("2\n\nO 1 2 3\nH 4 five 6"), "a.xyz:4: expected a number for \"y\" but found \"five\""));
  CHECK(contains(file.error("2\n\nO 1 2 3\n1\n\nO 1 2 3\n"), "a.xyz:4: expected a particle"));
  CHECK(contains(file.error("1\n\nO 1 2 3\nH 4 5 6\n"), "a.xyz:4: expected the number of atoms"));
  CHECK(contains(file.error("1\nProperties=species:S:1\nO\n"), "a.xyz:2: Properties lacks the positions"));
  CHECK(contains(file.error("1\nProperties=pos:R\nO\n"), "needs a type"));
  CHECK(contains(file.error(""), "holds no particles"));
}
