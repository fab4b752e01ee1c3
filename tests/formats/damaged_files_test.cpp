// A seeded stand-in for the fuzzer, which under the sanitizers also catches what would pass unseen.
#include <random>

#include "core/os/files.h"
#include "fuzz/targets.h"
#include "fuzz/telling_numbers.h"
#include "support/catch.h"
#include "support/files.h"

using namespace raykiln;
using namespace raykiln::test;
namespace fs = std::filesystem;

static std::string damaged(std::string bytes, std::mt19937& random) {
  for (auto changes = 1 + random() % 3; changes > 0 && !bytes.empty(); changes--) {
    const size_t at = random() % bytes.size(), from = random() % bytes.size(), length = 1 + random() % 16;
    switch (random() % 6) {
      case 0: bytes[at] = char(random()); break;
      case 1: bytes.erase(at, length); break;
      case 2: bytes.insert(at, bytes.substr(from, length)); break;
      default: replace_a_number(bytes, random);
    }
  }
  return bytes;
}

TEST_CASE("Property: a damaged file of any format is read or refused as bad input") {
  const TempFolder folder;
  fs::copy(source_path("tools/src/fuzz/linked"), folder.path());
  for (const fs::path& seed : fs::recursive_directory_iterator(source_path("tools/src/fuzz/seeds"))) {
    if (!fs::is_regular_file(seed)) continue;
    const std::string reader = seed.parent_path().filename(), whole = read_file(seed);
    CAPTURE(seed);
    REQUIRE(try_reader(reader, whole, folder.path()));
    int refused = 0;
    for (int trial = 0; trial < 200; trial++) {
      CAPTURE(trial);
      std::mt19937 random(trial);
      REQUIRE_NOTHROW(refused += try_reader(reader, damaged(whole, random), folder.path()) ? 0 : 1);
    }
    CHECK(refused > 0);
  }
}
