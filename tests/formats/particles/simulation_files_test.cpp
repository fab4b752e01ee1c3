// The files of simulation programs, and their topologies.
#include <bit>

#include "core/os/files.h"
#include "formats/particles/reader_support.h"
#include "formats/sequence_support.h"
#include "staging/summary.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

const std::string gro_water =
    "water t= 2.5\n    3\n    1SOL     OW    1   0.100   0.200   0.300\n    1SOL    HW1    2   0.196   0.200   0.300\n"
    "    1SOL    HW2    3   0.076   0.293   0.300\n   2.00000   2.00000   2.00000\n";

// Three atoms, of which the first moves along x.
std::string dcd_file(int32_t frames, std::optional<std::array<double, 6>> cell = {}) {
  std::string file;
  const auto add_record = [&](const auto& values) {
    const int32_t size = sizeof values;
    const std::string fence(reinterpret_cast<const char*>(&size), sizeof size);
    file += fence + std::string(reinterpret_cast<const char*>(&values), sizeof values) + fence;
  };
  std::array<int32_t, 21> header{0x44524f43, frames, 0, 1};
  header[11] = int32_t(cell.has_value()), header[20] = 24;
  add_record(header), add_record(std::array<int32_t, 21>{1}), add_record(3);
  for (int frame = 0; frame < frames; frame++) {
    if (cell) add_record(*cell);
    add_record(std::array{float(frame), 5.F, 9.F}), add_record(std::array{1.F, 2.F, 3.F}),
        add_record(std::array{0.F, 0.F, 0.F});
  }
  return file;
}

// One atom, with a velocity and perhaps a place on the x axis, in nanometres.
std::string trr_frame(std::optional<float> x) {
  std::string frame;
  const auto add = [&](std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words)
      frame += std::string{char(word >> 24), char(word >> 16), char(word >> 8), char(word)};
  };
  add({1993, 13, 12}), frame += "GMX_trn_file";
  add({0, 0, 0, 0, 0, 0, 0, x ? 12U : 0U, 12, 0, 1, 0, 0, 0, 0});
  if (x) add({std::bit_cast<uint32_t>(*x), 0, 0});
  add({std::bit_cast<uint32_t>(1.F), 0, 0});
  return frame;
}

}  // namespace

TEST_CASE("a GRO file is in angstroms and has elements") {
  const ParticleFrame frame = ParticleFile("a.gro").first(gro_water);
  CHECK(has_positions(frame, {{1, 2, 3}, {1.96, 2, 3}, {0.76, 2.93, 3}}));
  CHECK(labels(frame, "element") == Labels{"O", "H", "H"});
  CHECK(frame.cell.value().edges[0].x == Approx(20));
  CHECK(contains(ParticleFile("a.gro").error("water\n    3\nnonsense\n"), "a.gro"));
}

TEST_CASE("a trajectory takes its names from a topology that is named or lies beside it") {
  const InputFile file("run.dcd", dcd_file(4));
  CHECK(summarize(file.path, {}).frames == 4);
  CHECK(summarize(file.path, {}).guesses.elements.empty());
  const std::string other = file.folder.write("other.gro", gro_water).string();
  CHECK(summarize(file.path, with_flags("topology " + other)).guesses.elements.size() == 2);
  CHECK(contains(file.error("topology " + file.folder.write("one.xyz", "1\n\nC 0 0 0\n").string()),
                 "has 3 atoms, but its topology"));
  file.folder.write("run.gro", gro_water);
  CHECK(file.particles("select element=O frames 2").particles.at(0).center.x == 2);
}

TEST_CASE("a damaged binary trajectory is an error that names it") {
  CHECK(contains(ParticleFile("a.dcd").error(dcd_file(2).substr(0, 100)), "a.dcd"));
  CHECK(contains(ParticleFile("a.xtc").error(std::string(200, '\x7f')), "a.xtc"));
}

TEST_CASE("a cut DCD file gives its whole frames and a warning") {
  ParticleFile file("a.dcd");
  const std::string whole = dcd_file(5);
  CHECK(file.frames(whole).size() == 5);
  CHECK(file.warnings.empty());
  CHECK(file.frames(whole.substr(0, whole.size() - 70)).size() == 3);
  CHECK(contains(file.warnings.at(0), "5 frames"));
}

TEST_CASE("a DCD file of MDAnalysis may have no cell") {
  constexpr int32_t count = 10'000;  // more than one piece of the copy
  const auto trajectory = ParticleFile("a.dcd").frames(dcd_file(count, {{0, 1, 0, 1, 1, 0}}));
  REQUIRE(trajectory.size() == count);
  CHECK((!trajectory.back().cell &&
         trajectory.back().positions[1] + trajectory.back().origin.as<float>() == Vec3f{5, 2, 0}));
}

TEST_CASE("a TRR frame without positions shows those before it") {
  ParticleFile file("a.trr");
  const std::string none = trr_frame({});
  const auto trajectory = file.open(none + trr_frame(1) + none + none + trr_frame(2) + none);
  for (const uint32_t frame : {3, 0, 5, 2, 1, 4, 3})
    CHECK(has_positions(trajectory->read(frame).value(), {{frame < 4 ? 10. : 20., 0, 0}}));
  CHECK(contains(file.warnings.at(0), "no positions"));
  CHECK(contains(file.error(none + none), "only velocities"));
}

TEST_CASE("LAMMPS types are given elements") {
  const InputFile file("a.dump", "ITEM: NUMBER OF ATOMS\n2\nITEM: ATOMS id type x y z\n1 1 0 0 0\n2 2 1.1 0 0\n");
  const ParticleGuesses guesses = summarize(file.path, with_flags("element 1=C,2=o")).guesses;
  CHECK(guesses.elements.at(1).symbol == "O");
  CHECK(guesses.bonds == 1);
  CHECK(contains(file.error("element 7=C"), "no particle has the type \"7\""));
}

TEST_CASE("a POSCAR may be scaled to a volume and an XDATCAR has frames") {
  const ParticleFrame cell = ParticleFile("POSCAR").first(
      "x\n-64\n2 0 0\n0 2 0\n0 0 2\nNa Cl\n1 1\nSelective\nCart\n0 0 0 T T T\n1 1 1 F F F\n");
  CHECK(has_positions(cell, {{0, 0, 0}, {2, 2, 2}}));
  CHECK(labels(cell, "element") == Labels{"Na", "Cl"});
  const auto frames = ParticleFile("XDATCAR").frames(read_file(source_path("tools/src/fuzz/seeds/poscar/XDATCAR")));
  CHECK(has_positions(frames.at(1), {{0.4, 0, 0}, {2, 1.6, 2}}));
}

TEST_CASE("a PQR file may have chains or not") {
  const ParticleFrame frame = ParticleFile("a.pqr").first(read_file(source_path("tools/src/fuzz/seeds/pqr/two.pqr")));
  CHECK(has_positions(frame, {{-11.921, 26.307, 10.41}, {-10.929, 25.652, 11.311}}));
  CHECK(numbers(frame, "charge") == Floats{-0.3F, 0.21F});
  CHECK(labels(frame, "element") == Labels{"N", "C"});
}

TEST_CASE("a LAMMPS data file may have gaps among its ids and a remark for a style") {
  const ParticleFrame frame = ParticleFile("a.lmp").first(
      "title\n\n2 atoms\n1 bonds\n1 atom types\n1 bond types\n\n-1 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n\nMasses\n\n1 "
      "12.011\n\n"
      "Atoms # after the cut\n\n90 1 1 0.0 2 0 0\n7 1 1 0.0 1 0 0\n\nBonds\n\n1 1 7 90\n");
  CHECK(numbers(frame, "id") == Floats{7, 90});
  CHECK(has_positions(frame, {{1, 0, 0}, {2, 0, 0}}));
  CHECK((frame.bonds->size() == 1 && frame.cell.value().corner.x == -1));
}

TEST_CASE("names that only look like symbols are not taken for them") {
  const std::string gro =
      "x\n    3\n    1PA     Ch1    1   0.100   0.200   0.300\n    1PA    Ca13    2   0.200   0.200   0.300\n"
      "    2DPPC   PO4    3   0.900   0.200   0.300\n   2.00000   2.00000   2.00000\n";
  CHECK(labels(ParticleFile("a.gro").first(gro), "element") == Labels{"C", "C", "P"});
}
