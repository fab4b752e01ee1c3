#include "film/film_file.h"

#include "core/hash.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

std::string version_1() { return read_file(source_path("tests/film/version-1.rkfilm")); }

std::string with_right_checksum(std::string bytes) {
  bytes.resize(bytes.size() - sizeof(uint64_t));
  const uint64_t checksum = hash_bytes(bytes);
  return bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
}

std::string complaint(const std::string& bytes) {
  return error_message(ExitCode::input, [&] { decode_film_file(bytes, "a.rkfilm"); });
}

}  // namespace

TEST_CASE("a checkpoint of version 1 opens whole and is resumed") {
  const RenderState state = decode_film_file(version_1(), "");
  CHECK(count_samples(state.film).mean == 16);
  CHECK(state.noise.tiles.at(1).judged_at == 16);
  CHECK(state.layers.id.size() == 9 * 5);
  CHECK(length(develop(state.film).color(0) - Color{0.2, 0.4, 0.8}) < 1e-6);
  CHECK((encode_film_file(state) == version_1()));

  const Workplace place;
  place.write("scenes/old.json", read_file(source_path("tests/film/version-1.json")));
  place.write("old.rkfilm", version_1());
  CHECK(place.stats_of("render scenes/old.json --spp 64 --checkpoint old.rkfilm -o resumed.pfm").number("paths") ==
        9 * 5 * 48);
  place.succeed("render scenes/old.json --spp 64 -o fresh.pfm");
  CHECK(relative_error(mean_color(read_pfm(place.path() / "resumed.pfm")),
                       mean_color(read_pfm(place.path() / "fresh.pfm"))) < 0.02);
}

TEST_CASE("any changed or missing byte of a checkpoint is noticed") {
  const std::string good = version_1();
  for (size_t i = 0; i < good.size(); i += 7) {
    std::string changed = good;
    changed[i] ^= 16;
    REQUIRE(contains(complaint(changed), "damaged"));
    REQUIRE(contains(complaint(good.substr(0, i)), "damaged"));
  }
}

TEST_CASE("a checkpoint that is newer or promises too much is refused") {
  std::string newer = version_1();
  newer[8] = 2;
  CHECK(contains(complaint(with_right_checksum(newer)), "version 2"));
  CHECK(contains(complaint(with_right_checksum(replace_all(version_1(), "\"height\":5", "\"height\":9"))), "damaged"));
  CHECK(contains(complaint(with_right_checksum(replace_all(version_1(), "\"channels\":3", "\"channels\":0"))),
                 "damaged"));
}

TEST_CASE("sums of another scale are converted and never wrap") {
  Film film = blank_film({.width = 1, .height = 1});
  add_sums(film, 0, std::vector<uint64_t>{8, 8, UINT64_MAX - 1}, 1);
  add_sums(film, 0, std::vector<uint64_t>{8, 0, 8}, 0.25);
  CHECK(film.sums == std::vector<uint64_t>{10, 8, UINT64_MAX});
}
