#include "core/text.h"
#include "render/every_feature.h"
#include "support/catch.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

static void check_converges_to_the_default(std::string_view flags) {
  const Image by_default = render_every_feature("--spp 4096 --seed 1").image;
  const Rendered other = render_every_feature(concat("--spp 8192 ", flags));
  const BlockComparison comparison = compare_blocks(other.image, by_default);
  CAPTURE(flags, comparison);
  CHECK(comparison.mean_error < 0.003);
  CHECK(comparison.worst_block < 0.3);
  CHECK(other.stats.number("rejected_samples") == 0);
}

TEST_CASE("plain path tracing converges to the same picture as the defaults", "[slow]") {
  check_converges_to_the_default("--light-sampling off --sampler independent --roulette off");
}

TEST_CASE("each method converges to the same picture by itself", "[slow]") {
  for (const char* flags : {"--light-sampling off", "--sampler independent", "--roulette off"})
    check_converges_to_the_default(flags);
}

TEST_CASE("every width converges to the same picture", "[slow]") {
  SKIP_UNLESS(lane_widths().size() > 1, "only CPUs run several lanes");
  for (const char* flags : {"--lanes 1", "--lanes 4", "--lanes 8", "--lanes 16"}) check_converges_to_the_default(flags);
}

TEST_CASE("the picture has the same bytes however the work is split", "[repetitive]") {
  const std::string picture = "--size 37x23 --spp 300 ";
  const Rendered whole = render_every_feature(picture + "--dispatch-ms 2000");
  const Rendered split = render_every_feature(picture + "--dispatch-ms 0.01");
  CHECK(split.stats.number("dispatches/count") > whole.stats.number("dispatches/count"));
  CHECK(largest_difference(split.image, whole.image) == 0);
  CHECK(split.stats.number("rays") == whole.stats.number("rays"));
  for (const char* threads : {"--threads 1", "--threads 3"})
    CHECK(largest_difference(render_every_feature(picture + threads).image, whole.image) == 0);
  CHECK(largest_difference(render_every_feature(picture + "--seed 1").image, whole.image) > 0);
}

TEST_CASE("a render is clean under Oclgrind's checks for races and uninitialised values", "[repetitive]") {
  SKIP_UNLESS(is_installed("oclgrind"), "oclgrind is not installed");
  const Rendered render =
      render_every_feature("--size 7x5 --spp 4 --caustics off --device auto --lanes 1 --backdrop 0 --clamp 5 -q",
                           {.wrapper = {"oclgrind", "--data-races", "--uninitialized"}});
  CHECK(render.stats.text("devices/0") == "Oclgrind Simulator");
  CHECK(render.stats.number("paths") == 7 * 5 * 4);
  CHECK(mean(mean_color(render.image)) > 0.1);
  INFO(render.messages);
  CHECK(render.messages.empty());
}
