// Holds raykiln against pictures that Mitsuba 3 rendered. `tools/judge --update` remakes them.
#include "core/text.h"
#include "support/catch.h"
#include "support/files.h"
#include "support/rendering.h"

namespace raykiln::test {
namespace {

void check_against_mitsuba(std::string_view name) {
  constexpr double mean_limit = 0.01;
  const Image reference = read_pfm(source_path(concat("tests/mitsuba/", name, ".pfm")));
  const Rendered rendered = render_file(source_path(concat("tests/mitsuba/", name, ".xml")), "--spp 4096");
  const BlockComparison comparison = compare_blocks(rendered.image, reference);
  INFO(comparison);
  CHECK(comparison.passes(mean_limit));
}

}  // namespace

TEST_CASE("The Cornell box matches Mitsuba") { check_against_mitsuba("cornell_box"); }

TEST_CASE("Glossy plates under lamps of four sizes match Mitsuba", "[slow]") { check_against_mitsuba("glossy_plates"); }

TEST_CASE("A mirror and smooth glass through a lens match Mitsuba", "[slow]") {
  check_against_mitsuba("mirror_and_glass");
}

TEST_CASE("Point and spot and directional lights match Mitsuba", "[slow]") { check_against_mitsuba("punctual_lights"); }

TEST_CASE("Rough glass matches Mitsuba", "[slow]") { check_against_mitsuba("rough_glass"); }

}  // namespace raykiln::test
