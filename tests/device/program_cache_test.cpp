#include "device/program_cache.h"

#include <set>

#include "core/os/files.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;
namespace fs = std::filesystem;

static fs::path only_file_in(const fs::path& folder) {
  const std::vector<fs::path> files(fs::directory_iterator(folder), {});
  REQUIRE(files.size() == 1);
  return files[0];
}

static Rendered render_grey(const Launch& launch) { return render_json("{}", "--size 2x2 --env 0.5", launch); }

TEST_CASE("a program's key changes with everything that its binary depends on") {
  const std::set<std::string> keys{program_key({}, "a", "b"),
                                   program_key({}, "A", "b"),
                                   program_key({}, "a", "B"),
                                   program_key({.name = "x"}, "a", "b"),
                                   program_key({.driver_version = "x"}, "a", "b"),
                                   program_key({.platform = "x"}, "a", "b"),
                                   program_key({.platform_version = "x"}, "a", "b")};
  CHECK(keys.size() == 7);
}

TEST_CASE("a cache entry that is cut short or changed or stored under another key is not used") {
  const TempFolder cache, other_cache;
  const std::string binary("machine\n\0code", 13);
  store_cached_program(cache.path(), "key\n", binary);
  CHECK(load_cached_program(cache.path(), "key\n") == binary);
  CHECK_FALSE(load_cached_program(cache.path(), "other\n"));

  const fs::path entry = only_file_in(cache.path());
  const std::string whole = read_file(entry);
  for (size_t i = 0; i < whole.size(); i++) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string& damaged : {whole.substr(0, i), changed}) {
      cache.write(entry, damaged);
      CHECK_FALSE(load_cached_program(cache.path(), "key\n"));
    }
  }
  store_cached_program(other_cache.path(), "new\n", binary);
  cache.write(entry, read_file(only_file_in(other_cache.path())));
  CHECK_FALSE(load_cached_program(cache.path(), "key\n"));
}

TEST_CASE("kernels are compiled once and again when their entry is damaged") {
  const TempFolder cache, work;
  const Launch launch{.folder = work.path(), .environment = {{"RAYKILN_CACHE_DIR", cache.path()}}};
  work.write("rival.json", "{}");
  Process rival = start_raykiln(words("render rival.json --size 2x2"), launch);
  render_grey(launch);
  CHECK(rival.wait().code == 0);
  CHECK_FALSE(contains(render_grey(launch).messages, "compiling"));

  const fs::path entry = only_file_in(cache.path());
  fs::resize_file(entry, fs::file_size(entry) / 2);
  const Rendered afresh = render_grey(launch);
  CHECK(contains(afresh.messages, "compiling"));
  CHECK(largest_difference(afresh.image, Color::all(0.5)) == 0);
  CHECK_FALSE(contains(render_grey(launch).messages, "compiling"));
}

TEST_CASE("a home that cannot be written still renders and mentions RAYKILN_CACHE_DIR") {
  const TempFolder folder;
  // Permissions do not stop root, but nobody can make a folder inside a file.
  const fs::path home = folder.write("file", "") / "home";
  const Rendered render = render_grey(
      {.environment = {{"HOME", home}, {"XDG_CACHE_HOME", ""}, {"POCL_CACHE_DIR", ""}, {"RAYKILN_CACHE_DIR", ""}}});
  CHECK(largest_difference(render.image, Color::all(0.5)) == 0);
  CHECK(contains(render.messages, "RAYKILN_CACHE_DIR"));
}
