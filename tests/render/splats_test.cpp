// Samples that are shared among four pixels.
#include "support/catch.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Its left half glows, and nothing does beyond the frame.
const char* const half_lit_frame = R"({
  "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2}, "background": 0,
  "render": {"size": [12, 12], "filter": "tent", "splat": true},
  "objects": [{"type": "quad", "corner": [-1, -1, 0], "edge_u": [1, 0, 0], "edge_v": [0, 2, 0],
               "material": {"color": 0, "emission": 1}}]})";

// Without light sampling, all of its noise is that of the light.
const char* const noisy_wall = R"({
  "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0], "ortho_height": 0.01}, "background": 0,
  "render": {"size": [64, 48], "spp": 32, "filter": "tent", "light_sampling": false, "sampler": "independent"},
  "objects": [{"type": "quad", "corner": [-1, -1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0]},
              {"type": "sphere", "center": [0, 0, 4], "radius": 2, "material": {"color": 0, "emission": 1}}]})";

double variance_of_values(const Image& image) {
  double sum = 0, squares = 0;
  for (const double value : image.values) sum += value, squares += square(value);
  return squares / double(image.values.size()) - square(sum / double(image.values.size()));
}

}  // namespace

TEST_CASE("splats keep an even part of a picture even and let no light cross its edges") {
  const Image image = render_json(half_lit_frame, GENERATE("--spp 1", "--spp 7 --seed 3", "--spp 256")).image;
  for (uint32_t y = 0; y < 12; y++) {
    for (uint32_t x = 0; x < 5; x++) CHECK(mean(mean_color(image, {x, y, 1, 1})) == Approx(1).margin(1e-5));
    CHECK(mean_color(image, {7, y, 5, 1}) == Color{});
  }
}

TEST_CASE("splats blur an edge by the tent") {
  const Image image = render_json(half_lit_frame, "--spp 1024").image;
  CHECK(mean(mean_color(image, {5, 0, 1, 12})) == Approx(7.0 / 8).margin(0.002));
  CHECK(mean(mean_color(image, {6, 0, 1, 12})) == Approx(1.0 / 8).margin(0.002));
}

TEST_CASE("splats weigh the edge of the picture as the tent does") {
  const std::string lit_rim = "--look-from 0.9,0,5 --look-at 0.9,0,0 --size 2x2 --spp 16384 ";
  const Image sampled = render_json(half_lit_frame, lit_rim + "--splat off").image;
  CHECK(relative_difference(render_json(half_lit_frame, lit_rim).image, sampled) < 0.01);
  CHECK(mean(sampled.color(0, 0)) > 0.05);
}

TEST_CASE("splats leave four ninths of the variance in every schedule") {
  const Image sampled = render_json(noisy_wall).image, splatted = render_json(noisy_wall, "--splat on").image;
  CHECK(variance_of_values(splatted) / variance_of_values(sampled) == Approx(4.0 / 9).margin(0.06));
  CHECK(mean(mean_color(splatted, {0, 0, 64, 48})) == Approx(mean(mean_color(sampled, {0, 0, 64, 48}))).epsilon(0.01));
  CHECK(relative_difference(render_json(noisy_wall, "--splat on --schedule wavefront").image, splatted) < 1e-3);
}

TEST_CASE("splats have the same bytes after a resume and from shards") {
  const Workplace place;
  place.write("scenes/wall.json", noisy_wall);
  const std::string command = "render scenes/wall.json --splat on --seed 5 ";
  place.succeed(command + "-o whole.pfm");
  place.succeed(command + "--spp 5 --checkpoint job.rkfilm -o resumed.pfm");
  place.succeed(command + "--checkpoint job.rkfilm -o resumed.pfm");
  CHECK(place.same("resumed.pfm", "whole.pfm"));
  for (const char* shard : {"0/2", "1/2"}) place.succeed(command + "-o {shard}.rkfilm --shard " + shard);
  place.succeed("merge 0.rkfilm 1.rkfilm -o merged.pfm");
  CHECK(place.same("merged.pfm", "whole.pfm"));
}
