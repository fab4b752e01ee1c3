#include "render/learning/scout.h"

#include <numeric>

#include "render/dispatch_plan.h"

namespace raykiln {
namespace {

constexpr uint32_t scout_seed = 0x5c0075ed, block_width = 16, block_height = 8;

FrameRecord resized(FrameRecord frame, Tiling size) {
  CameraRecord& camera = frame.camera;
  const auto stretch = [](Triple& step, double factor) { step = to_triple(to_vector(step) * factor); };
  const double wider = double(frame.width) / size.width, taller = double(frame.height) / size.height;
  stretch(camera.origin_per_x, wider), stretch(camera.direction_per_x, wider);
  stretch(camera.origin_per_y, taller), stretch(camera.direction_per_y, taller);
  frame.width = size.width, frame.height = size.height;
  camera.half_width = float(size.width) / 2, camera.half_height = float(size.height) / 2;
  return frame;
}

}  // namespace

Scout::Scout(Workbench& bench, Tiling size)
    : bench_(bench),
      size_(size),
      film_(bench.device, bench.scene, size),
      pace_(bench.schedule().batch_limits(bench.dispatch_seconds)) {
  film_.list_tiles(scattered_tiles(size));
}

void Scout::render(uint32_t first_sample, uint32_t count, PixelFilter filter, bool keeps_trails) {
  DeviceScene& scene = bench_.scene;
  FrameRecord frame = resized(scene.frame(), size_);
  frame.seed = scout_seed, frame.camera.filter = filter, frame.keeps_trails = keeps_trails;
  Schedule& schedule = bench_.schedule();
  schedule.bind(scene, film_);
  scene.lend_frame(frame);

  DispatchPlan plan(size_.width * size_.height, first_sample, first_sample + count);
  plan.skip_first_look();
  const size_t taker = plan.add_device(pace_);
  while (const std::optional<Batch> batch = plan.next(taker, 0)) {
    bench_.check_wanted();
    schedule.start(*batch);
    const std::vector<double> seconds = schedule.finish();
    bench_.stats.add_dispatches(seconds);
    plan.record(taker, *batch, std::accumulate(seconds.begin(), seconds.end(), 0.0), 0);
  }
  scene.set_frame(scene.frame());
}

void Scout::leave_trails(uint32_t sample) {
  bench_.scene.reserve_trails(size_t(size_.width) * size_.height);
  render(sample, 1, FILTER_BOX, true);
}

std::vector<double> Scout::read_brightness(uint32_t samples) const {
  std::vector<uint64_t> sums(film_.bytes() / sizeof(uint64_t));
  film_.read_rows(0, sums);
  std::vector<double> pixels(size_t(size_.width) * size_.height);
  const size_t channels = sums.size() / pixels.size();
  for (size_t i = 0; i < pixels.size(); i++)
    for (size_t channel = 0; channel < 3; channel++)
      pixels[i] += double(sums[i * channels + channel]) * film_.unit() / (3.0 * samples);
  return pixels;
}

Survey Scout::survey(uint32_t samples) {
  render(0, samples, FILTER_PAIRED, false);
  const std::vector<double> pixels = read_brightness(samples);
  const auto block_of = [&](size_t pixel) {
    return pixel / size_.width / block_height * (size_.width / block_width) + pixel % size_.width / block_width;
  };
  constexpr uint32_t block_pixels = block_width * block_height;
  std::vector<double> blocks(pixels.size() / block_pixels);
  for (size_t i = 0; i < pixels.size(); i++) blocks[block_of(i)] += pixels[i] / block_pixels;

  const PathCounts counts = film_.read_counts();
  Survey survey{.brightness = std::accumulate(blocks.begin(), blocks.end(), 0.0) / double(blocks.size()),
                .rays = double(counts.rays) / double(counts.paths)};
  for (size_t i = 0; survey.brightness > 0 && i < pixels.size(); i += 2) {
    // A pair's own brightness is part of the scale, so that no firefly outweighs the rest of the picture.
    const double scale = (pixels[i] + pixels[i + 1]) / 4 + blocks[block_of(i)] / 2;
    survey.variance += samples * square(pixels[i] - pixels[i + 1]) /
                       ((square(scale) + square(0.1 * survey.brightness)) * double(pixels.size()));
  }
  return survey;
}

}  // namespace raykiln
