#include <nlohmann/json.hpp>
#include <regex>

#include "core/os/files.h"
#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string xyz_frames(int frames) {
  std::string text;
  for (int i = 0; i < frames; i++) text += concat("2\n\nO ", i, " 0 0\nH 1.25 1.25 ", i * i, "\n");
  return text;
}

TEST_CASE("The public particle files have their counts and bounds") {
  SKIP_UNLESS(std::filesystem::exists(data_path("facts.json")), "the public particle files are not here");
  const auto facts = nlohmann::json::parse(read_file(data_path("facts.json")));
  const std::string manifest = read_file(data_path("MANIFEST.md"));
  for (const auto& entry : std::filesystem::directory_iterator(data_path("particles"))) {
    const std::string name = "particles/" + entry.path().filename().string();
    CAPTURE(name);
    ParticleFile file(entry.path().filename());
    const auto frames = file.frames(read_file(entry.path()));
    CHECK(file.warnings.empty());
    CHECK(frames.size() == facts.at(name).at("frames"));
    CHECK(frames.at(0).positions.size() == facts.at(name).at("spheres"));

    Box box;
    for (const Vec3f position : frames[0].positions) box.extend(frames[0].origin + position.as<double>());
    const std::string row = manifest.substr(manifest.find("| `" + name));
    std::smatch corners;
    REQUIRE(std::regex_search(row, corners, std::regex(R"(bbox \((.*?)\) to \((.*?)\))")));
    for (int axis = 0; axis < 3; axis++) {
      CHECK(box.lower[axis] == Approx(*parse_number(split(corners.str(1), ',')[axis])).epsilon(1e-4).margin(1e-6));
      CHECK(box.upper[axis] == Approx(*parse_number(split(corners.str(2), ',')[axis])).epsilon(1e-4));
    }
  }
}

TEST_CASE("Particle formats are told by name and other files are left alone") {
  for (const auto& [name, format] : {std::pair{"a.XYZ.GZ", "xyz"},
                                     {"dump.1000.gz", "lammps"},
                                     {"dump.xyz", "xyz"},
                                     {"a.pdb2", "pdb"},
                                     {"a.cif.gz", "mmcif"},
                                     {"a.tsv", "csv"}})
    CHECK(format_of(name, nullptr).name == format);
  const TempFolder folder;
  const std::string mesh =
      "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n3 0 1 2\n";
  for (const std::string& content : Labels{mesh, "v 1 2 3\nv 4 5 6\n", "{\"a\":\n[1,2,3]}",
                                           "solid a\nfacet normal 0 0 1\n", "", std::string(99, '\0')})
    for (const char* name : {"a", "a.ply", "dump.obj"})
      if (const auto path = folder.write(name, content); const FileFormat* format = detect_format(path))
        CHECK(kind_of(path, format) != FileKind::particles);
  CHECK(kind_of(folder / "missing", nullptr) == FileKind::scene);
}

TEST_CASE("Frames are read in any order") {
  ParticleFile file("a.xyz");
  const auto trajectory = file.open(GENERATE(xyz_frames(5), gzipped(xyz_frames(5))));
  for (const uint32_t frame : {3, 4, 1, 1, 0}) CHECK(trajectory->read(frame).value().positions.at(0).x == float(frame));
  CHECK(trajectory->frame_count() == 5);
  CHECK_FALSE(trajectory->read(5));
  CHECK(trajectory->read(2).value().positions.at(0).x == 2);
}

TEST_CASE("Frames on the way to another are not parsed") {
  ParticleFile file("a.xyz");
  const auto trajectory = file.open("1\n\nO not a number\n" + xyz_frames(2));
  CHECK(contains(error_message(ExitCode::input, [&] { trajectory->read(0); }), "a.xyz:3"));
  CHECK(trajectory->read(2).value().positions.at(0).x == 1);
}

TEST_CASE("A last frame cut short is dropped with one warning") {
  const std::string dump = "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z\n1 2 3\n";
  const std::string atom = pdb_atom("ATOM", " C  ", "GLY", {}), model = "MODEL\n" + atom + atom + "ENDMDL\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.xyz", xyz_frames(2) + "2"},
      {"a.xyz", xyz_frames(2) + "2\n\nO 1 2 3\n"},
      {"a.xyz", xyz_frames(2) + "2\n\nO 1 2 3\nH 1 2 -"},
      {"a.xyz", xyz_frames(2) + "900000000\n\nO 1 2 3\n"},
      {"a.xyz.gz", gzipped(xyz_frames(2)) + gzipped(xyz_frames(1)).substr(0, 20)},
      {"a.dump", dump + dump + "ITEM: TIME"},
      {"a.dump", dump + dump + dump.substr(0, dump.size() - 3)},
      {"a.pdb", model + model + "MODEL\n" + atom},
      {"a.pdb", model + model + atom + atom.substr(0, 40)},
      {"a.csv", "frame,x,y,z\n0,1,2,3\n0,1,2,3\n1,1,2,3\n2,1,2,3\n2,1,"}};
  for (const auto& [name, content] : cases) {
    INFO(name + content);
    ParticleFile file(name);
    const auto trajectory = file.open(content);
    CHECK(trajectory->read(1));
    CHECK(file.warnings.empty());
    CHECK_FALSE(trajectory->read(2));
    CHECK(trajectory->frame_count() == 2);
    REQUIRE(file.warnings.size() == 1);
    CHECK(contains(file.warnings[0], "cut off"));
  }
}

TEST_CASE("A frame larger than the buffer keeps its order and its labels") {
  constexpr int count = 60000;
  const std::string padding(70, ' ');
  std::string text = concat(count, "\r\n\r\n");
  for (int i = 0; i < count; i++)
    text += (i > 50000 ? "Fe " : i % 3 == 0 ? "O " : "H ") + std::to_string(i) + " 0 0" + padding + "\r\n";
  ParticleFile file("a.xyz");
  const ParticleFrame frame = file.first(text);
  REQUIRE(frame.columns.at(0).labels == Labels{"O", "H", "Fe"});
  int right = 0;
  for (int i = 0; i < count; i++)
    right += int(frame.positions.at(i).x == float(i) && frame.columns[0].indices[i] == (i > 50000    ? 2U
                                                                                        : i % 3 == 0 ? 0U
                                                                                                     : 1U));
  CHECK(right == count);
  CHECK(contains(file.error(replace_all(text, "9999 0 0", "9999 0 z")), "a.xyz:10002:"));
}

TEST_CASE("Particles far from zero keep their precision despite an outlier") {
  const ParticleFrame frame =
      ParticleFile("a.csv").first("0,0,0\n" + repeated("500000000.125,0,0\n500000000.25,0,0\n", 3));
  CHECK(frame.origin.x + frame.positions.at(1).x == 500000000.125);
  CHECK(frame.origin.x + frame.positions.at(2).x == 500000000.25);
}

TEST_CASE("Particles whose positions are not finite are left out with a warning") {
  ParticleFile file("a.xyz");
  const ParticleFrame frame = file.first("5\n\nO nan 0 0\nH 1 2 3\nO 0 -inf 0\nO 1e999 0 0\nO -1.#IND 0 0\n");
  CHECK(has_positions(frame, {{1, 2, 3}}));
  CHECK(labels(frame, "element") == Labels{"H"});
  REQUIRE(file.warnings.size() == 1);
  CHECK(contains(file.warnings[0], "4 of the frame's 5 particles"));
}

TEST_CASE("Particle files past the limits are refused") {
  ParticleFile file("a.xyz");
  CHECK(contains(file.error("2000000000\n\nO 1 2 3\n"), "does not hold the 2000000000 particles"));
  CHECK(contains(file.error("1\n" + std::string(2 << 20, 'a') + "\nO 1 2 3\n"),
                 "a.xyz:2: the line is longer than the limit"));
  CHECK(contains(file.error("1\nProperties=pos:R:3:a:R:9999999999\n1 2 3\n"), "limit of 4096 columns"));
  CHECK(contains(file.error("1\n\nO" + repeated(" 1", 5000) + "\n"), "limit of 4096"));
  CHECK(
      contains(file.error(repeated(gzipped(repeated(std::string(999, ' ') + "\n", 1000)), 99)), "the limit for gzip"));
  CHECK(
      contains(file.error("99999\n\nO" + repeated(" 1", 999) + repeated("\nO 1 2 3", 99998)), "leave out nearly all"));
  std::string damaged = gzipped(xyz_frames(9));
  damaged[damaged.size() - 6] ^= 1;
  CHECK(contains(file.error(damaged), "gzip stream is damaged"));
}

TEST_CASE("Labels from a particle file carry no control codes") {
  CHECK(labels(ParticleFile("a.csv").first("x,y,z,name\n1,2,3,a\x1B[0m\n"), "name") == Labels{"a?[0m"});
}
