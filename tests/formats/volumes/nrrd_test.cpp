#include <fstream>

#include "core/os/mapped_file.h"
#include "formats/text_variants.h"
#include "formats/volumes/grid_support.h"

using namespace raykiln;
using namespace raykiln::test;

// Later fields replace the usual ones.
static std::string nrrd_with(const std::string& fields) {
  return "NRRD0005\n# a: b\nkey:=value\ntype: uchar\ndimension: 3\nsizes: 2 1 3\nencoding: raw\n" + fields + "\n";
}

TEST_CASE("Grids: NRRD is read in each encoding and byte order") {
  GridFiles files;
  const std::string bytes = stored_as<uint8_t>(counted(6));
  for (const std::string& file :
       {nrrd_with("") + bytes, crlf(nrrd_with("")) + bytes, gzipped(nrrd_with("") + bytes),
        nrrd_with("encoding: gz\nbyte skip: 2\n") + gzipped("ab") + gzipped(bytes),
        nrrd_with("encoding: ASCII\n") + "1 2, 3\n4\t5 6", nrrd_with("encoding: hex\n") + "010203\n0405 06",
        nrrd_with("lineskip: 2\nbyte skip: 1\n") + "a\nb\nc" + bytes, nrrd_with("byte skip: -1\n") + "junk" + bytes,
        nrrd_with("type: long long\nendian: big\n") + stored_as<int64_t>(counted(6), std::endian::big)})
    CHECK(all_values(*files.grid("nameless", file)) == counted(6));

  // Long rows take another path.
  const std::vector<float> row = counted(37, -900, 50), small = counted(37, 100, 4);
  const std::string fields = "sizes: 37 1 1\n";
  CHECK(all_values(*files.grid("a", nrrd_with(fields) + stored_as<uint8_t>(small))) == small);
  CHECK(all_values(*files.grid(
            "a", nrrd_with(fields + "type: short\nendian: big\n") + stored_as<int16_t>(row, std::endian::big))) == row);
}

TEST_CASE("Grids: NRRD is placed by its directions or its spacings, in millimetres") {
  GridFiles files;
  const auto placed = [&](const std::string& fields) { return *files.grid("a.nrrd", nrrd_with(fields) + "123456"); };
  CHECK(is_placed(placed("space directions: (0,1,0) ( 2, 0.5, 0 ) (0,0,-3)\nspace origin: (7,8,9)\n"),
                  {{0, 1, 0}, {2, 0.5, 0}, {0, 0, -3}, {7, 8, 9}}));
  CHECK(is_placed(placed("space: LAS\nspace directions: (1,0,0) (0,1,0) (0,0,1)\nspace units: \"cm\" \"cm\" \"m\"\n"),
                  scaling({-10, 10, 1000})));
  CHECK(is_placed(placed("spacings: 2 nan nan\naxis mins: 1 nan 0\naxis maxs: nan nan 8\ncenters: cell cell node\n"),
                  translation({2, 0, 0}) * scaling({2, 1, 4})));
}

TEST_CASE("Grids: a further axis of NRRD is a colour or time") {
  GridFiles files;
  const auto open = [&](const std::string& fields) {
    return files.open("a.nrrd", nrrd_with("dimension: 4\n" + fields) + stored_as<uint8_t>(counted(18)));
  };
  const auto values = [&](const std::string& fields, uint32_t frame, uint32_t channel) {
    return all_values(*open(fields)->read(frame).value().grids[0], channel);
  };
  CHECK(values("sizes: 3 2 1 3\n", 0, 1) == counted(6, 2, 3));
  CHECK(values("sizes: 2 1 3 3\nkinds: space space space RGB-color\n", 0, 1) == counted(6, 7));
  CHECK(values("sizes: 2 1 3 3\n", 2, 0) == counted(6, 13));
  CHECK(values("sizes: 3 2 1 3\nkinds: list domain domain domain\nspace directions: none (1,0,0) (0,1,0) (0,0,1)\n", 2,
               0) == counted(6, 3, 3));
  CHECK(open("sizes: 3 1 2 3\nkinds: domain domain domain domain\n")->frame_count() == 3);
}

TEST_CASE("Grids: a detached NRRD header leads only to files near it") {
  GridFiles files;
  const std::string bytes = "\x1F\x8B\x08" + stored_as<uint8_t>(counted(3));
  files.folder.write("a b.raw", bytes), files.folder.write("packed.raw.gz", gzipped(bytes));
  CHECK(files.grid("a.nhdr", nrrd_with("data file: ./a b.raw"))->high == 0x8B);
  CHECK(files.grid("a.nhdr", nrrd_with("encoding: gzip\ndatafile: packed.raw.gz\n"))->high == 0x8B);
  files.check_refusal("a.nhdr", nrrd_with("data file: gone.raw\n"), "gone.raw\" was not found");
  files.check_refusal("a.nhdr", nrrd_with("data file: %03d.raw 1 3 1\n"), "several files");

  std::filesystem::create_directories(files.folder / "deep/down");
  files.check_refusal("deep/down/a.nhdr", nrrd_with("data file: ../../a b.raw\n"), "--asset-root");
}

TEST_CASE("Grids: a broken NRRD file is refused with its cause") {
  GridFiles files;
  const std::pair<std::string, std::string> cases[] = {{"sizes: 2 2 3\n", "cut off"},
                                                       {"sizes: 2 3\n", "3 items"},
                                                       {"sizes: 2 3 9999999\n", "limits"},
                                                       {"type: short\n", "\"endian\""},
                                                       {"type: block\n", "\"type\""},
                                                       {"encoding: bzip2\n", "unu save"},
                                                       {"encoding: gzip\n", "damaged"},
                                                       {"line skip: 9999999999\n", "cut off"},
                                                       {"space directions: (1,0,0) (2,0,0) (0,0,1)\n", "no volume"},
                                                       {"# " + std::string(1 << 20, 'a'), "limit of 1 MiB"}};
  for (const auto& [fields, cause] : cases) files.check_refusal("a.nrrd", nrrd_with(fields) + "123456", cause);
}

static size_t resident_bytes_of_files() {
  std::ifstream status("/proc/self/status");
  size_t kibibytes = 0;
  for (std::string word; status >> word;)
    if (word == "RssFile:" || word == "RssShmem:") kibibytes += (status >> word, std::stoul(word));
  return kibibytes << 10;
}

TEST_CASE("Grids: a mapped file gives its pages back, and stays readable") {
  const TempFolder folder;
  const std::filesystem::path path = folder.write("hollow", "a");
  std::filesystem::resize_file(path, 2 * MappedFile::most_resident_bytes);
  const MappedFile file(path);
  const size_t before = resident_bytes_of_files();
  int sum = 0;
  for (size_t at = 0; at < file.bytes().size(); at += 4096) {
    file.will_read(file.bytes().substr(at, 1));
    sum += file.bytes()[at];
  }
  CHECK(resident_bytes_of_files() < before + MappedFile::most_resident_bytes + (16 << 20));
  CHECK((sum == 'a' && file.bytes()[0] == 'a'));
}
