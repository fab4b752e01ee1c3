// Random contents, written in a random dialect of each format, come back as they were.
#include <iomanip>
#include <random>

#include "formats/model_support.h"
#include "formats/obj/obj.h"
#include "formats/particles/reader_support.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "formats/text_variants.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

class Writer {
 public:
  explicit Writer(int seed) : random_(seed), blank_(one_of({" ", "\t", "   "})) {}

  size_t below(size_t count) { return random_() % count; }
  std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  // Multiples of 1/64, which every spelling holds exactly.
  std::vector<Vec3> points(size_t count) {
    std::vector<Vec3> all(count);
    for (Vec3& point : all)
      for (int axis = 0; axis < 3; axis++) point[axis] = (double(below(12'800)) - 6400) / 64;
    return all;
  }

  std::string spelt(Vec3 point) { return spelt(point, blank_); }
  std::string spelt(Vec3 point, const std::string& separator) {
    std::string text;
    for (int axis = 0; axis < 3; axis++) {
      std::string number = concat(below(2) == 0 ? std::fixed : std::scientific,
                                  below(4) == 0 ? std::showpos : std::noshowpos, std::setprecision(9), point[axis]);
      if (separator != ",") number = replace_all(number, ".", one_of({".", ".", ","}));
      text += (axis > 0 ? separator : "") + replace_all(number, "e", one_of({"e", "E", "D"}));
    }
    return text + "\n";
  }

  std::string saved(std::string text) {
    if (below(3) == 0) text.pop_back();
    if (below(3) == 0) text = upper_case(text);
    text = replace_all(text, "\n", one_of({"\n", "\r\n", "\r", " \n"}));
    return one_of({text, text, "\xEF\xBB\xBF" + text, utf16(text, below(2) == 0), utf32(text, below(2) == 0)});
  }

 private:
  std::mt19937 random_;
  std::string blank_;
};

std::vector<Vec3> corners_of(const Scene& scene) {
  std::vector<Vec3> corners;
  for (const auto& triangle : scene.meshes.at(0).triangles)
    for (const uint32_t vertex : triangle) corners.push_back(scene.meshes[0].positions[vertex].as<double>());
  return corners;
}

}  // namespace

TEST_CASE("Property: a mesh comes back from OBJ and PLY and STL") {
  const int seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Writer writer(seed);
  const std::vector<Vec3> vertices = writer.points(3 + writer.below(20));
  const size_t triangles = 1 + writer.below(20);
  const auto order = writer.below(2) == 0 ? std::endian::little : std::endian::big;
  std::string obj, ply, binary_ply, stl = "solid a\n";
  for (const Vec3 v : vertices) {
    obj += "v " + writer.spelt(v);
    ply += writer.spelt(v);
    binary_ply += bytes_of({v.x, v.y, v.z}, order);
  }
  std::vector<Vec3> corners;
  for (size_t i = 0; i < triangles; i++) {
    obj += "f", ply += "3", binary_ply += '\3', stl += "facet normal 0 0 0\nouter loop\n";
    for (int corner = 0; corner < 3; corner++) {
      const auto index = int(writer.below(vertices.size()));
      obj += concat(' ', writer.below(2) == 0 ? index + 1 : index - int(vertices.size()));
      ply += concat(' ', index);
      binary_ply += bytes_of({index}, order);
      stl += "vertex " + writer.spelt(corners.emplace_back(vertices[index]));
    }
    obj += "\n", ply += "\n", stl += "endloop\nendfacet\n";
  }
  const auto header = [&](const char* format) {
    return concat("ply\nformat ", format, " 1.0\nelement vertex ", vertices.size(),
                  "\nproperty double x\nproperty double y\nproperty double z\nelement face ", triangles,
                  "\nproperty list uchar int vertex_indices\nend_header\n");
  };
  const char* binary = order == std::endian::little ? "binary_little_endian" : "binary_big_endian";
  CHECK((corners_of(ModelFile(read_obj, "a.obj").read(writer.saved(obj))) == corners));
  CHECK((corners_of(ModelFile(read_ply, "a.ply").read(writer.saved(header("ascii") + ply))) == corners));
  CHECK((corners_of(ModelFile(read_ply, "a.ply").read(header(binary) + binary_ply)) == corners));
  CHECK((corners_of(ModelFile(read_stl, "a.stl").read(writer.saved(stl + "endsolid a\n"))) == corners));
}

TEST_CASE("Property: a trajectory comes back from XYZ and LAMMPS and CSV") {
  const int seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Writer writer(seed);
  std::vector<std::vector<Vec3>> frames(1 + writer.below(4));
  const std::string separator = writer.one_of({",", ";", "\t", "|"});
  std::string xyz, lammps, csv = join({"frame", "x", "y", "z\n"}, separator);
  for (size_t frame = 0; frame < frames.size(); frame++) {
    const size_t count = (frames[frame] = writer.points(2 + writer.below(30))).size();
    xyz += concat(count, "\n", writer.one_of({"", "step 10 of 20", "1 2 3"}), "\n");
    lammps += concat("ITEM: TIMESTEP\n", frame, "\nITEM: NUMBER OF ATOMS\n", count, "\nITEM: ATOMS type x y z\n");
    for (const Vec3 point : frames[frame]) {
      xyz += writer.one_of({"C ", "Fe ", "8 "}) + writer.spelt(point);
      lammps += "1 " + writer.spelt(point);
      csv += concat(frame, separator, writer.spelt(point, separator));
    }
  }
  for (const auto& [name, text] : {std::pair{"a.xyz", xyz}, {"a.dump", lammps}, {"a.csv", csv}}) {
    INFO(text);
    const std::string bytes = writer.saved(text);
    CHECK(std::ranges::equal(ParticleFile(name).frames(seed % 2 == 0 ? bytes : gzipped(bytes)), frames, has_positions));
  }
}
