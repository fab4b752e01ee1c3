// Times the building of a grid against Embree's BVH, and whole frames with a grid and with a BVH. See docs/figures.md.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <map>

#include "clouds.h"
#include "core/os/files.h"
#include "core/stopwatch.h"
#include "embree_build.h"
#include "film/image_file.h"
#include "render/grid/grid_builder.h"
#include "render/render.h"

namespace raykiln::gridbench {
namespace {

struct Options {
  std::string device = "auto", shape = "box", picture;
  size_t count = 1'000'000;
  double fill = 0.3;
  int repeats = 7;
  std::vector<std::string> frames;
  Settings settings{.width = 1920, .height = 1080, .spp = 16};
};

// Medians, in the order of the names. The first turn compiles and warms up, so it is left out.
class Timings {
 public:
  void add(const std::string& name, double seconds) { seconds_[name].push_back(seconds); }
  void print() {
    for (auto& [name, seconds] : seconds_) {
      std::sort(seconds.begin() + 1, seconds.end());
      std::printf("%-36s %9.2f ms\n", name.c_str(), 1e3 * seconds[seconds.size() / 2]);
    }
  }

 private:
  std::map<std::string, std::vector<double>> seconds_;
};

void time_builds(Device& device, const ParticleSet& cloud, const Options& options) {
  const std::vector<Particle>& balls = cloud.particles;
  Timings timings;
  for (int turn = 0; turn <= options.repeats; turn++) {
    const Stopwatch stopwatch;
    const cl::Buffer uploaded = device.upload(balls, "the spheres");
    const double upload_end = stopwatch.seconds();
    const GridPlan plan = plan_grid(balls, {}, device.info().kind == DeviceKind::cpu);
    const double plan_end = stopwatch.seconds();
    BuildQueue queue(device, 0.05);
    const DeviceGrid grid = build_grid(queue, plan, {uploaded});
    timings.add("grid, with the upload", stopwatch.seconds());
    timings.add("grid", stopwatch.seconds() - upload_end);
    timings.add("grid: planning alone", plan_end - upload_end);
    timings.add("grid: longest dispatch", std::ranges::max(queue.finish()));
    if (turn == 0)
      std::printf("%zu levels, %u cells, %u pairs\n", plan.levels.size(), plan.cell_count, grid.pair_count);
#ifdef RAYKILN_HAS_EMBREE
    if (device.info().kind != DeviceKind::cpu) continue;
    timings.add("Embree, default quality", time_embree_build(balls, false));
    timings.add("Embree, low quality", time_embree_build(balls, true));
#endif
  }
  timings.print();
}

void time_frames(Device& device, const ParticleSet& cloud, Options options) {
  const std::map<std::string, Accel> structures{{"auto", Accel::automatic}, {"bvh", Accel::bvh}, {"grid", Accel::grid}};
  PlainRenderer renderer(device.info());
  for (const std::string& name : options.frames) {
    options.settings.accel = structures.at(name);
    Timings timings;
    for (int turn = 0; turn <= options.repeats; turn++) {
      Scene scene = make_scene(cloud);
      const Stopwatch stopwatch;
      const auto [film, stats, render_seconds] = renderer.render(std::move(scene), options.settings);
      const std::string label = concat(stats.accel, name == "auto" ? " (auto)" : "", ": ");
      timings.add(label + "whole frame", stopwatch.seconds());
      timings.add(label + "packing and building", stats.build_seconds);
      timings.add(label + "tracing", render_seconds);
      if (turn == 0 && !options.picture.empty())
        write_file_atomically(options.picture, encode_image(develop(film), ImageFormat::png, {}));
    }
    timings.print();
  }
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Times the building of a grid of spheres, or whole frames of them");
  app.add_option("--device", options.device);
  app.add_option("--count", options.count)->check(CLI::PositiveNumber);
  app.add_option("--fill", options.fill, "The spheres' volume over the box's")->check(CLI::PositiveNumber);
  app.add_option("--shape", options.shape)->check(CLI::IsMember({"box", "ball", "cluster"}));
  app.add_option("--repeats", options.repeats)->check(CLI::PositiveNumber);
  app.add_option("--frames", options.frames, "Render with these structures")
      ->check(CLI::IsMember({"auto", "bvh", "grid"}));
  app.add_option("--width", options.settings.width)->check(CLI::Range(1, 16384));
  app.add_option("--height", options.settings.height)->check(CLI::Range(1, 16384));
  app.add_option("--spp", options.settings.spp)->check(CLI::PositiveNumber);
  app.add_option("--picture", options.picture, "Write the frame as a PNG");
  CLI11_PARSE(app, argc, argv);

  Device device(options.device, [](const std::string&) {});
  std::printf("%zu spheres on %s\n", options.count, device.info().name.c_str());
  const ParticleSet cloud = make_cloud(options.shape, options.count, options.fill);
  options.frames.empty() ? time_builds(device, cloud, options) : time_frames(device, cloud, options);
  return 0;
}

}  // namespace
}  // namespace raykiln::gridbench

int main(int argc, char** argv) {
  try {
    return raykiln::gridbench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
