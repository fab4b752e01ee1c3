#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string plain_box = "pp pp pp\n-1 3\n0 2\n1 2\n";
// The cell at (1, 2, 3) with the edges (4, 0, 0), (-1, 2, 0) and (2, 1, 6).
static const std::string tilted_box = "xy xz yz pp pp pp\n0 7 -1\n2 5 2\n3 9 1\n";
static const std::string general_box = "abc origin pp pp pp\n4 0 0 1\n-1 2 0 2\n2 1 6 3\n";

static std::string dump(const std::string& box, const std::string& columns, const std::string& rows) {
  return concat("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n", split(rows, '\n').size() - 1, "\nITEM: BOX BOUNDS ", box,
                "ITEM: ATOMS ", columns, "\n", rows);
}

TEST_CASE("LAMMPS: scaled coordinates in a tilted box give true positions") {
  const std::string box = GENERATE(tilted_box, general_box), columns = GENERATE("xs ys zs", "xsu ysu zsu");
  const ParticleFrame frame = ParticleFile("a.dump").first(dump(box, columns, "0 0 0\n0.5 0.5 0.5\n-1 0 2\n"));
  CHECK(has_positions(frame, {{1, 2, 3}, {3.5, 3.5, 6}, {1, 4, 15}}));
  CHECK(frame.cell.value().corner == Vec3{1, 2, 3});
  CHECK(frame.cell->edges == std::array{Vec3{4, 0, 0}, Vec3{-1, 2, 0}, Vec3{2, 1, 6}});
}

TEST_CASE("LAMMPS: columns come in any order and ids unsorted") {
  const ParticleFrame frame = ParticleFile("a.lammpstrj")
                                  .first(dump(tilted_box, "zu type c_pe[1] xu id diameter yu element",
                                              "30 2 -4 10 9 3 20 CU\n6 1 -5 4 2 1 5 O\n"));
  CHECK(has_positions(frame, {{10, 20, 30}, {4, 5, 6}}));
  CHECK(numbers(frame, "id") == Floats{9, 2});
  CHECK(numbers(frame, "type") == Floats{2, 1});
  CHECK(numbers(frame, "c_pe[1]") == Floats{-4, -5});
  CHECK(numbers(frame, "radius") == Floats{1.5, 0.5});
  CHECK(labels(frame, "element") == Labels{"Cu", "O"});
}

TEST_CASE("LAMMPS: every style of coordinates is understood") {
  ParticleFile file("dump.melt");
  CHECK(has_positions(file.first(dump(plain_box, "xu yu zu x y z", "9 9 9 1 2 3\n")), {{1, 2, 3}}));
  CHECK(has_positions(file.first(dump(plain_box, "xs y zs", "0.5 7 0.5\n")), {{1, 7, 1.5}}));
  CHECK(has_positions(file.first(dump(plain_box, "id xs ys", "1 0.5 0.5\n")), {{1, 1, 0}}));
  CHECK(has_positions(file.first(dump(plain_box, "", "1 1 0.5 0.5 0.5\n")), {{1, 1, 1.5}}));
}

TEST_CASE("LAMMPS: units and times and type labels and empty frames pass") {
  ParticleFile file("a.dump");
  const std::string none = dump(plain_box, "type x y z", "");
  const auto frames = file.frames("ITEM: UNITS\nlj\nITEM: TIME\n0\n" + none + "ITEM: TIME\n0.5\n" +
                                  dump(plain_box, "type x y z", "c3 1 2 3\n") + none);
  REQUIRE(frames.size() == 3);
  CHECK(frames[0].positions.empty());
  CHECK(labels(frames[1], "type") == Labels{"c3"});
  CHECK(file.warnings.empty());
}

TEST_CASE("LAMMPS: mistakes are named") {
  ParticleFile file("a.dump");
  CHECK(contains(file.error(dump(plain_box, "id vx vy", "1 2 3\n")), "has no positions"));
  CHECK(contains(file.error(dump(tilted_box, "xs y z", "1 2 3\n")), "scaled or none"));
  CHECK(contains(file.error(dump("pp pp pp\n0 1\n0\n0 1\n", "x y z", "1 2 3\n")), "a.dump:7: expected the bounds"));
  CHECK(contains(file.error("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ENTRIES\n3\n"), "not of atoms"));
  CHECK(contains(file.error(dump(plain_box, "x y z", "1 2 3\n") + "4 5 6\n"), "more atoms than it says"));
}
