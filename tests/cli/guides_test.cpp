// The raykiln commands of the guides in docs/guides, in order and as they are printed there, but small.
#include <regex>
#include <sstream>

#include "support/catch.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Splits at blanks outside single quotes. A render loses its own size and samples, and the denoiser, which is optional.
Words small_guide_arguments(const std::string& command) {
  const std::string text = std::regex_replace(command, std::regex(" --(size|spp) [^ ]+| --denoise"), "") +
                           (command.starts_with("render ") ? " --size 96x72 --spp 4 --strict" : "");
  const std::regex word("'([^']*)'|([^ ]+)");
  Words arguments;
  for (std::sregex_iterator part(text.begin(), text.end(), word); part != std::sregex_iterator(); ++part)
    arguments.push_back(part->str(1) + part->str(2));
  return arguments;
}

// Runs each line that starts with "raykiln ", and gives the new pictures. The guide's JSON block is saved as NAME.json.
std::vector<Image> follow_guide(const Workplace& place, const std::string& name) {
  const std::string page = read_file(source_path("docs/guides/" + name + ".md"));
  if (const size_t block = page.find("```json\n"); block != std::string::npos) {
    const size_t start = page.find('\n', block);
    place.write(name + ".json", page.substr(start, page.find("```", start) - start));
  }

  std::vector<Image> pictures;
  std::istringstream lines(std::regex_replace(page, std::regex(R"(\\\n *)"), ""));
  bool in_shell = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) in_shell = line == "```sh";
    if (!in_shell || !line.starts_with("raykiln ")) continue;
    CAPTURE(line);
    const std::string command = line.substr(line.find(' ') + 1);
    const size_t arrow = command.find(" > ");
    const Names before = place.written();
    const Outcome outcome = run_raykiln(small_guide_arguments(command.substr(0, arrow)), {.folder = place.path()});
    CAPTURE(outcome.errors);
    REQUIRE(outcome.code == 0);
    if (arrow != std::string::npos) place.write(command.substr(arrow + 3), outcome.output);

    for (const std::string& file : place.written()) {
      if (before.contains(file) || !(file.ends_with(".png") || file.ends_with(".jpg"))) continue;
      CAPTURE(file);
      const Image& picture = pictures.emplace_back(decode_bytes(place.read(file)));
      CHECK(largest_difference(picture, mean_color(picture)) > 20);
    }
  }
  return pictures;
}

// Copies a public file, or the content of a folder, to where a guide expects it. False if it is not here.
bool fetch_for_guide(const Workplace& place, const std::string& source, const std::string& folder = ".") {
  if (!std::filesystem::exists(data_path(source))) return false;
  std::filesystem::copy(data_path(source), place.path() / folder, std::filesystem::copy_options::recursive);
  return true;
}

}  // namespace

TEST_CASE("the guide to a first scene works", "[slow]") {
  const Workplace place;
  CHECK(follow_guide(place, "first-scene").size() == 2);
}

TEST_CASE("the guide to a product shot works", "[slow]") {
  const Workplace place;
  SKIP_UNLESS(fetch_for_guide(place, "gltf/GlassVaseFlowers.glb"), "the public models are not here");
  CHECK(follow_guide(place, "product-shot").size() == 3 + 24);
}

TEST_CASE("the guide to a molecule draws eight figures on white", "[slow]") {
  const Workplace place;
  SKIP_UNLESS(fetch_for_guide(place, "science"), "the public scientific files are not here");
  place.write("scenes/vortex.csv", read_file(source_path("scenes/vortex.csv")));
  const std::vector<Image> pictures = follow_guide(place, "molecule");
  CHECK(pictures.size() == 8);
  for (const Image& picture : pictures) {
    CHECK(mean_color(picture, {48, 0, 2, 1}) == Color::all(255));
    CHECK(min_component(mean_color(picture, {24, 18, 48, 36})) < 245);
  }
}

TEST_CASE("the guide to a cloud works", "[slow]") {
  const Workplace place;
  SKIP_UNLESS(fetch_for_guide(place, "volumes/wdas-cloud") && fetch_for_guide(place, "science/EMD-3197.map"),
              "the public grids are not here");
  CHECK(follow_guide(place, "cloud").size() == 4);
}

TEST_CASE("the guide to a research scene works", "[slow]") {
  const Workplace place;
  SKIP_UNLESS(fetch_for_guide(place, "scenes/mitsuba/staircase2", "staircase2") &&
                  fetch_for_guide(place, "scenes/pbrt/cornell-box", "cornell-box"),
              "the public scenes are not here");
  CHECK(follow_guide(place, "research-scene").size() == 4);
}

TEST_CASE("the guide to a cluster merges its shards into the whole picture", "[slow]") {
  const Workplace place;
  place.write("scenes/cornell.json", read_file(source_path("scenes/cornell.json")));
  CHECK(follow_guide(place, "cluster").size() == 2);
  CHECK(place.same("whole.png", "merged.png"));
}
